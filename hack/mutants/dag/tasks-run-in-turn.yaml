fault: Tasks that do not depend on each other run one after another.
rule: DAG-01
scenarios: [dag/diamond]
edits:
  - in: engine/internal/core/dag
    replace: d.visit(task)
    with: if d.visit(task); d.settled[task.Name] == nil { break }
