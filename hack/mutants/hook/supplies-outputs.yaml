fault: A retried step's outputs are read from its last child, even a hook.
rule: HOOK-07
scenarios: [hooks/hooks-are-not-attempts, hooks/retry-with-steps-hook]
edits:
  - in: engine/internal/core/frame
    replace: if attempts := f.Tree.Members(node); len(attempts) > 0 { node = attempts[len(attempts)-1]
    with: |
      if children := node.Children; len(children) > 0 {
        node = f.Tree.Node(children[len(children)-1])
