fault: A loop whose `when` is false still fails on items that cannot be read.
rule: STEPS-09
edits:
  - in: engine/internal/core/loops
    replace: isItem) && isRuledOut(step, scope) {
    with: isItem) && isRuledOut(step, scope) && step.When == "" {
