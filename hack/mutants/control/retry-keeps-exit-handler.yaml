fault: A manual retry keeps the exit handler of the first run, so it does not run again.
rule: CONTROL-13
edits:
  - in: engine/internal/action
    replace: r.remove(handler)
    with: _ = handler
