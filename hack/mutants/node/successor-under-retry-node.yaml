fault: What follows a retried task hangs under the Retry node, not under its last child.
rule: NODE-08
edits:
  - in: engine/internal/core/tree
    replace: inner = t.lookUp(node.Children[max(len(node.Children)-1, 0):])
    with: inner = nil
