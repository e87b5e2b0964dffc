fault: The timer of a finish is not cancelled by a manual retry, and deletes the running workflow.
rule: TTL-05
edits:
  - in: engine/internal/core
    replace: if ttl, expiry := cleanup.TTL(p.wf); !expiry.IsZero() {
    with: |
      if ttl, expiry := cleanup.TTL(p.wf); !expiry.IsZero() {
        metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, "timer", expiry.Format(time.RFC3339))
  - in: engine/internal/core
    replace: actions := p.withArtifactGC(p.pods.tidy(p.Tree, p.clock))
    with: |
      actions := p.withArtifactGC(p.pods.tidy(p.Tree, p.clock))
      if due, err := time.Parse(time.RFC3339, p.wf.Annotations["timer"]); err == nil && p.clock.Reached(due) {
        actions = append(actions, Action{Kind: DeleteWorkflow, Name: p.wf.Name, UID: p.wf.UID, ResourceVersion: p.wf.ResourceVersion})
      }
