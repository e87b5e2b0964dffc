fault: Terminate lets exit handlers run.
rule: CONTROL-05
edits:
  - in: engine/internal/core
    replace: shutdown == api.Terminate || shutdown != "" && !onExit
    with: shutdown != "" && !onExit
