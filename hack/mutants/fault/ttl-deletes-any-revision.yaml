fault: A TTL's delete has no condition on the workflow's revision.
rule: FAULT-09
scenarios:
  - faults/retry-during-ttl-delete
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'metav1.Preconditions{UID: &action.UID, ResourceVersion: &action.ResourceVersion}'
    with: 'metav1.Preconditions{UID: &action.UID}'
