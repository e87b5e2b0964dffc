fault: A loop's outputs include those of instances that failed.
rule: STEPS-10
edits:
  - in: engine/internal/core/loops
    replace: node.Outcome() != api.Succeeded || node.Outputs == nil
    with: node.Outputs == nil
