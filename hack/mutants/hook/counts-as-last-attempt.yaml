fault: A hook under a Retry node is taken for its latest attempt, so the hook's success ends the retries.
rule: HOOK-07
edits:
  - in: engine/internal/core
    replace: attempts := p.members(inv.node)
    with: attempts := p.lookUp(inv.node.Children)
  - in: engine/internal/core
    replace: n > 0 && !finished(attempts[n-1])
    with: n > 0 && !finished(attempts[n-1]) && !attempts[n-1].Flag.Hooked
