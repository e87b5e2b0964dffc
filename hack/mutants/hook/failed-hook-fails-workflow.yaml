fault: Any hook that fails makes the workflow fail, as its exit handler does.
rule: HOOK-15
scenarios: [hooks/workflow-hooks-outlast-root, hooks/steps-wait-for-hooks]
edits:
  - in: engine/internal/core
    replace: phase, message := outcome(root, handler, p.Spec.Shutdown, hookErr)
    with: |
      phase, message := outcome(root, handler, p.Spec.Shutdown, hookErr)
      if len(tree.Sorted(p.Tree.All(), func(n *api.Node) bool { return n.Flag.Hooked && n.Phase == api.Failed })) > 0 { phase = api.Failed }
