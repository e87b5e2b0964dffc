fault: An image that cannot be pulled fails its node at once.
rule: FAULT-12
scenarios:
  - faults/pull-fails-for-a-while
  - faults/pull-fails-past-deadline
embedded: true
edits:
  - in: engine/internal/pods
    replace: 'state.Phase, state.Message = api.Pending, pendingReason(pod)'
    with: |
      if state.Phase, state.Message = api.Pending, pendingReason(pod); strings.Contains(state.Message, "ErrImagePull") {
        state.Phase = api.Failed
      }
