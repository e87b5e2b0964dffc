fault: The TTL counts from the workflow's start.
rule: TTL-01
edits:
  - in: engine/internal/core/cleanup
    replace: wf.Status.FinishedAt.Add(ttl + time.Second)
    with: wf.Status.StartedAt.Add(ttl + time.Second)
