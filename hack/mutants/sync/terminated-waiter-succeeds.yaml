fault: A workflow that is terminated while it waits for a lock ends as Succeeded.
rule: SYNC-09
edits:
  - in: engine/internal/core
    replace: p.conclude(api.Failed, deadlines.StoppedMessage(api.Terminate),
    with: |
      _ = deadlines.StoppedMessage
      p.conclude(api.Succeeded, "",
