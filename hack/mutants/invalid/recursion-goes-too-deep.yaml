fault: Recursion goes on past a depth of 100, to 150.
rule: INVALID-05
scenarios: [invalid/endless-recursion]
edits:
  - in: engine/internal/core
    replace: const maxDepth = 100
    with: const maxDepth = 150
