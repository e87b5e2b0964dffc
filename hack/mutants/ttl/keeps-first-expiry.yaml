fault: A retried workflow that finishes before its first expiry is still deleted then.
rule: TTL-06
edits:
  - in: engine/internal/core
    replace: if ttl, expiry := cleanup.TTL(p.wf); !expiry.IsZero() {
    with: |
      if ttl, expiry := cleanup.TTL(p.wf); !expiry.IsZero() {
        if due, _ := time.Parse(time.RFC3339, p.wf.Annotations["timer"]); due.Before(p.Tree.Now.Time) {
          metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, "timer", expiry.Format(time.RFC3339))
        }
  - in: engine/internal/core
    replace: if _, expiry := cleanup.TTL(p.wf); !expiry.IsZero() && p.clock.Reached(expiry) {
    with: |
      _ = cleanup.TTL
      if due, err := time.Parse(time.RFC3339, p.wf.Annotations["timer"]); err == nil && p.clock.Reached(due) {
