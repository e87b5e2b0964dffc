fault: A hook under a Retry node is taken for its latest attempt, so the hook's success ends the retries.
rule: HOOK-07
edits:
  - in: engine/internal/core/retry
    replace: attempts := c.Tree.Members(node)
    with: |
      var attempts []*api.Node
      for _, id := range node.Children { attempts = append(attempts, c.Tree.Node(id)) }
  - in: engine/internal/core/retry
    replace: n > 0 && !attempts[n-1].Finished()
    with: n > 0 && !attempts[n-1].Finished() && !attempts[n-1].Flag.Hooked
