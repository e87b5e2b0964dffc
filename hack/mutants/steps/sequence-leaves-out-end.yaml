fault: withSequence stops before its end.
rule: STEPS-08
edits:
  - in: engine/internal/core
    replace: count = max(bound-start, start-bound) + 1
    with: count = max(bound-start, start-bound)
