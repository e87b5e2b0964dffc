fault: Stop ends exit handlers too.
rule: CONTROL-05
edits:
  - in: engine/internal/core/deadlines
    replace: shutdown == api.Terminate || shutdown != "" && !onExit
    with: shutdown != ""
