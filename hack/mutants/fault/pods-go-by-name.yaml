fault: Pods are deleted and labelled by name alone, and labelled ones are no longer watched.
rule: FAULT-09
scenarios:
  - faults/late-pod-delete-after-retry
  - faults/late-pod-label-after-retry
embedded: true
edits:
  - in: engine/internal/controller
    replace: '*metav1.NewPreconditionDeleteOptions(string(action.UID))'
    with: 'metav1.DeleteOptions{}'
  - in: engine/internal/controller
    replace: '`{"metadata":{"uid":%q,"labels":{%q:"true"}}}`, action.UID,'
    with: '`{"metadata":{"labels":{%q:"true"}}}`,'
  - in: engine/internal/controller
    replace: 'o.LabelSelector = api.LabelWorkflow }'
    with: 'o.LabelSelector = api.LabelWorkflow + "," + api.LabelCompleted + "!=true" }'
