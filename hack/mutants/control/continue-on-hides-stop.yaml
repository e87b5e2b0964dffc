fault: A stopped workflow succeeds if its interrupted last step has continueOn.
rule: CONTROL-06
edits:
  - in: engine/internal/core
    replace: interrupted := isLast && p.halt(f.onExit) != nil
    with: interrupted := false
