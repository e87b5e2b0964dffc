fault: Recursion goes on past a depth of 100, to 150.
rule: INVALID-05
scenarios: [invalid/endless-recursion]
edits:
  - in: engine/internal/core/tree
    replace: MaxDepth = 100
    with: MaxDepth = 150
