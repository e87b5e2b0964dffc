fault: A `when` that cannot be read counts as false, so its step is skipped and the workflow succeeds.
rule: STEPS-05
scenarios: [steps/unreadable-when-or-list]
edits:
  - in: engine/internal/core/loops
    replace: holds, err = vars.When(text)
    with: holds, _ = vars.When(text)
