fault: A step with a timeout of its own is exempt from the workflow's deadline.
rule: DEADLINE-16
scenarios: [deadlines/workflow-deadline-kills-loop]
edits:
  - in: engine/internal/core
    replace: h, node := p.halt(inv.onExit), inv.node
    with: h, node := p.halt(inv.onExit || inv.body.Timeout != "" && p.spec.Shutdown == ""), inv.node
  - in: engine/internal/core
    replace: if at := p.deadline(inv.onExit); !at.IsZero() {
    with: if at := p.deadline(inv.onExit); !at.IsZero() && inv.body.Timeout == "" {
