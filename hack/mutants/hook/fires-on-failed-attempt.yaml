fault: A hook on Failed fires when an attempt fails, though another follows.
rule: HOOK-06
scenarios: [hooks/retry-with-steps-hook]
edits:
  - in: engine/internal/core/hooks
    replace: scope := s.scope() for _, name
    with: |
      scope := s.scope()
      if attempts := s.frame.Tree.Members(s.node); !s.isRoot && s.node.Type == api.NodeRetry && !s.node.Finished() && len(attempts) > 1 {
        scope = scope.With(vars.Values{s.frame.SiblingKind() + "." + s.instance.Written.Name + ".status": string(attempts[0].Phase)})
      }
      for _, name
