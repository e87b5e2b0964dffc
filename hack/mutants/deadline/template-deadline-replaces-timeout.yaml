fault: A template's activeDeadlineSeconds replaces its timeout, even if it is longer.
rule: DEADLINE-16
scenarios: [deadlines/timeout-beside-template-deadline]
edits:
  - in: engine/internal/core
    replace: if t := inv.body; t.Timeout != "" {
    with: if t := inv.body; t.Timeout != "" && t.ActiveDeadlineSeconds == "" {
