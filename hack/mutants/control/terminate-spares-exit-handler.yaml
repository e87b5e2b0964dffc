fault: Terminate lets exit handlers run.
rule: CONTROL-05
edits:
  - in: engine/internal/core/deadlines
    replace: shutdown == api.Terminate || shutdown != "" && !onExit
    with: shutdown != "" && !onExit
