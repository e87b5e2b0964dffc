fault: After a restart, a workflow is looked at only when it next changes.
rule: FAULT-01
scenarios:
  - faults/holder-deleted-while-down
  - faults/terminate-while-down
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'c.queue.Add(key) // it may be deleted before the watch has seen it'
    with: '_ = key'
  - in: engine/internal/controller
    replace: 'cache.ResourceEventHandlerFuncs{ AddFunc: enqueue,'
    with: |
      cache.ResourceEventHandlerDetailedFuncs{
        AddFunc: func(object any, listed bool) {
          if !listed || object.(metav1.Object).GetLabels()[api.LabelCompleted] == "" {
            enqueue(object)
          }
        },
