fault: A retried step's outputs are read from its last child, even a hook.
rule: HOOK-07
edits:
  - in: engine/internal/core
    replace: if attempts := p.members(node); len(attempts) > 0 {
    with: if attempts := p.lookUp(node.Children); len(attempts) > 0 {
