fault: A task that did not run passes on a failure that was excused.
rule: DAG-16
scenarios: [dag/skipped-task-after-excused-failure]
edits:
  - in: engine/internal/core/dag
    replace: |
      halt == nil && task.ContinueOn.Tolerates(phase)
    with: |
      halt == nil && !task.Needed && task.ContinueOn.Tolerates(phase)
