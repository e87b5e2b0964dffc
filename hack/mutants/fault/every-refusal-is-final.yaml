fault: Any refusal of a pod ends its node.
rule: FAULT-05
scenarios:
  - faults/create-throttled
  - faults/create-fails-in-server
  - faults/create-conflicts
  - faults/create-over-quota
  - faults/stop-while-over-quota
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), isTooLarge(err):'
    with: 'default:'
  - in: engine/internal/controller
    replace: 'm.refused(pod.Name, *objects.RefusalOf(err))'
    with: 'm.refused(pod.Name, objects.Refusal{Message: err.Error(), Permanent: true})'
