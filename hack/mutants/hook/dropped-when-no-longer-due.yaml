fault: A hook that has started is left where it is once its expression is false.
rule: HOOK-02
scenarios: [hooks/workflow-hooks-outlast-root]
edits:
  - in: engine/internal/core/hooks
    replace: if c.Tree.Named(c.Name) != nil {
    with: if due, _ := s.isDue(hook, scope); due && c.Tree.Named(c.Name) != nil {
