fault: A template's activeDeadlineSeconds counts from the workflow's start, so its pods share it.
rule: DEADLINE-13
scenarios: [deadlines/template-deadline-per-attempt]
edits:
  - in: engine/internal/core/deadlines
    replace: w.Clock.Now.UTC().Truncate(time.Second).Add(span)
    with: w.StartedAt.Add(span)
