fault: A failure that continueOn excuses still keeps the task's dependants from running.
rule: DAG-10
scenarios: [dag/continue-on-and-target]
edits:
  - in: engine/internal/depends
    replace: o.Daemoned || continueOn.Tolerates(o.Phase)
    with: o.Daemoned
