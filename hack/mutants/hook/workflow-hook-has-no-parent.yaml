fault: A hook of the workflow is a root of its own, as the exit handler is.
rule: HOOK-03
scenarios: [hooks/workflow-hooks-outlast-root]
edits:
  - in: engine/internal/core/hooks
    replace: done, hookErr := s.runHook(c, s.hooks[name], scope)
    with: |
      if s.isRoot { c.Parents = nil }
      done, hookErr := s.runHook(c, s.hooks[name], scope)
