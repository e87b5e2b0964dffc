fault: A workflow's start is its creation, so the wait for a lock counts towards its deadline.
rule: SYNC-05
scenarios: [sync/queueing-spends-no-deadline-or-ttl]
edits:
  - in: engine/internal/core
    replace: status.StartedAt = p.Tree.Now metav1.SetMetaDataAnnotation(
    with: status.StartedAt = p.wf.CreationTimestamp; metav1.SetMetaDataAnnotation(
