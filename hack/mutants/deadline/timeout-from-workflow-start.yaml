fault: A template's timeout counts from the workflow's start, so a second attempt has no time left.
rule: DEADLINE-14
scenarios: [deadlines/timeout-per-attempt]
edits:
  - in: engine/internal/core/deadlines
    replace: pod.Node.StartedAt.Add(span)
    with: w.StartedAt.Add(span)
