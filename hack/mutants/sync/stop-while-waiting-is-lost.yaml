fault: A stop is marked as handled while the workflow waits for its lock, and the steps run once it has that.
rule: SYNC-09
scenarios: [sync/stop-waiting-workflow]
edits:
  - in: engine/internal/core
    replace: setPhase(p.wf, api.Pending)
    with: |
      setPhase(p.wf, api.Pending)
      if p.Spec.Shutdown == api.Stop { p.wf.Labels["shutdown-handled"] = "true" }
  - in: engine/internal/core
    replace: return p.wf.Status.Phase == api.Running
    with: |
      if p.wf.Labels["shutdown-handled"] != "" && p.Spec.Shutdown == api.Stop {
        p.Deadlines.Spec = &api.Spec{ActiveDeadlineSeconds: p.Spec.ActiveDeadlineSeconds}
      }
      return p.wf.Status.Phase == api.Running
