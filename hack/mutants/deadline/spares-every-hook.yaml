fault: Every hook is taken for an exit handler, and so outlives the workflow's deadline.
rule: DEADLINE-12
scenarios: [deadlines/workflow-deadline-kills-hook]
edits:
  - in: engine/internal/core/hooks
    replace: |
      c := &frame.Call{Frame: s.frame,
    with: |
      spared := *s.frame
      spared.OnExit = true
      c := &frame.Call{Frame: &spared,
