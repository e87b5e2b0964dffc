fault: A task's bare name is met when that task was omitted, so its dependants run.
rule: DAG-05
scenarios: [dag/depends-on-each-result]
edits:
  - in: engine/internal/depends
    replace: o.Phase == api.Skipped ||
    with: o.Phase == api.Skipped || o.Phase == api.Omitted ||
