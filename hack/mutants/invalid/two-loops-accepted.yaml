fault: A step with two kinds of loop runs one of them.
rule: INVALID-03
edits:
  - in: engine/internal/validate
    replace: step.WithSequence != nil) > 1
    with: step.WithSequence != nil) > 2
