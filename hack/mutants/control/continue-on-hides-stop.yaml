fault: A stopped workflow succeeds if its interrupted last step has continueOn.
rule: CONTROL-06
edits:
  - in: engine/internal/core/steps
    replace: interrupted := isLast && f.Halt() != nil
    with: interrupted := false
