fault: The parentheses in an item stay in its node's name.
rule: STEPS-07
scenarios: [steps/loop-items]
edits:
  - in: engine/internal/core/loops
    replace: strings.NewReplacer("(", "", ")", "")
    with: strings.NewReplacer()
