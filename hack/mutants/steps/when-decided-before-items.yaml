fault: A loop is skipped whole if its condition is false before the item is put in.
rule: STEPS-22
scenarios: [dag/when-on-item-of-computed-list, steps/when-on-item-of-computed-list]
edits:
  - in: engine/internal/core/loops
    replace: |
      items, err := loopItems(step, scope)
    with: |
      items, err := loopItems(step, scope); if step.WithParam != "" && isRuledOut(step, scope) { return nil, nil }
