fault: A later step reads the outputs of a retried step's first attempt.
rule: STEPS-15
edits:
  - in: engine/internal/core/frame
    replace: node = attempts[len(attempts)-1]
    with: node = attempts[0]
