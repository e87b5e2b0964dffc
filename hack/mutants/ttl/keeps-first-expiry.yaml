fault: A retried workflow that finishes before its first expiry is still deleted then.
rule: TTL-06
edits:
  - in: engine/internal/core
    replace: p.announceTTL()
    with: |
      p.announceTTL()
      due, _ := time.Parse(time.RFC3339, p.wf.Annotations["timer"])
      if ttl, ok := p.ttl(); ok && due.Before(p.now) {
        metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, "timer", p.expiry(ttl).Format(time.RFC3339))
      }
  - in: engine/internal/core
    replace: if ttl, ok := p.ttl(); ok && p.reached(p.expiry(ttl)) {
    with: if due, err := time.Parse(time.RFC3339, p.wf.Annotations["timer"]); err == nil && p.reached(due) {
