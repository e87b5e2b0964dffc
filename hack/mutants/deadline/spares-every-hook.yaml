fault: Every hook is taken for an exit handler, and so outlives the workflow's deadline.
rule: DEADLINE-12
scenarios: [deadlines/workflow-deadline-kills-hook]
edits:
  - in: engine/internal/core
    replace: 'c := &call{frame: s.frame, name: s.node.Name + hookInfix + name,'
    with: |
      spared := *s.frame
      spared.onExit = true
      c := &call{frame: &spared, name: s.node.Name + hookInfix + name,
