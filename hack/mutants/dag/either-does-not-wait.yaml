fault: A task that depends on `a || b` starts as soon as one of them has succeeded.
rule: DAG-04
scenarios: [dag/diamond]
edits:
  - in: engine/internal/core/dag
    replace: return d.settled[need.Name] == nil }) {
    with: return d.settled[need.Name] == nil }) && !(strings.Contains(task.Depends, "||") && task.Condition(d.outcomeOf)) {
  - in: engine/internal/core/dag
    replace: node := d.settled[task]
    with: node := d.settled[task]; if node == nil { return depends.Outcome{} }
  - in: engine/internal/core/dag
    replace: ends = append(ends, d.Tree.Outbound(d.settled[task.Name])...)
    with: if d.settled[task.Name] != nil { ends = append(ends, d.Tree.Outbound(d.settled[task.Name])...) }
