fault: The timer of a finish is not cancelled by a manual retry, and deletes the running workflow.
rule: TTL-05
edits:
  - in: engine/internal/core
    replace: p.announceTTL()
    with: |
      p.announceTTL()
      if ttl, ok := p.ttl(); ok {
        metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, "timer", p.expiry(ttl).Format(time.RFC3339))
      }
  - in: engine/internal/core
    replace: p.tidyPods()
    with: |
      p.tidyPods()
      if due, err := time.Parse(time.RFC3339, p.wf.Annotations["timer"]); err == nil && p.reached(due) {
        p.actions = append(p.actions, Action{Kind: DeleteWorkflow, Name: p.wf.Name, UID: p.wf.UID, ResourceVersion: p.wf.ResourceVersion})
      }
