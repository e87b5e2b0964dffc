fault: Each revision that the watch brings replaces the copy in hand, however old it is, and is acted on unchecked.
rule: FAULT-07
scenarios:
  - faults/stale-copy-after-pod-gc
  - faults/stale-copy-after-completion
  - faults/stale-copy-at-ttl
  - faults/workflow-watch-lags
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'metav1.Preconditions{UID: &action.UID, ResourceVersion: &action.ResourceVersion}'
    with: 'metav1.Preconditions{UID: &action.UID}'
  - in: engine/internal/controller
    replace: 'type writtenPod struct {'
    with: |
      var revisions, lastSeen sync.Map
      type writtenPod struct {
  - in: engine/internal/controller
    replace: 'w.memory.workflow, w.accepted = result.Workflow, result'
    with: |
      w.memory.workflow, w.accepted = result.Workflow, result
      revisions.Store(result.Workflow.ResourceVersion, &memory{workflow: result.Workflow})
  - in: engine/internal/controller
    replace: 'remembered := m.workflow != nil && atLeast(m.workflow, seen)'
    with: |
      before, _ := lastSeen.Swap(key, seen.GetResourceVersion())
      if old, known := revisions.Load(seen.GetResourceVersion()); known && (before != seen.GetResourceVersion() || m.workflow == nil) {
        m.workflow = old.(*memory).workflow
      }
      remembered := m.workflow != nil && atLeast(m.workflow, seen)
  - in: engine/internal/controller
    replace: 'remembered: remembered}'
    with: 'remembered: false}'
