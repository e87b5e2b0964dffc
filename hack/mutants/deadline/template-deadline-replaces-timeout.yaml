fault: A template's activeDeadlineSeconds replaces its timeout, even if it is longer.
rule: DEADLINE-16
scenarios: [deadlines/timeout-beside-template-deadline]
edits:
  - in: engine/internal/core/deadlines
    replace: if t := pod.Template; t.Timeout != "" {
    with: if t := pod.Template; t.Timeout != "" && t.ActiveDeadlineSeconds == "" {
