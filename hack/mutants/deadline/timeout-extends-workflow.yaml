fault: A step with a timeout of its own is exempt from the workflow's deadline.
rule: DEADLINE-16
scenarios: [deadlines/workflow-deadline-kills-loop]
edits:
  - in: engine/internal/core
    replace: halt, node := inv.Halt(), inv.node
    with: halt, node := inv.Deadlines.Halt(inv.OnExit || inv.body.Timeout != "" && inv.Spec.Shutdown == ""), inv.node
  - in: engine/internal/core/deadlines
    replace: if at := w.deadline(pod.OnExit); !at.IsZero() {
    with: if at := w.deadline(pod.OnExit); !at.IsZero() && pod.Template.Timeout == "" {
