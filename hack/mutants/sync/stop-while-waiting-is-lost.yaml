fault: A stop is marked as handled while the workflow waits for its lock, and the steps run once it has that.
rule: SYNC-09
scenarios: [sync/stop-waiting-workflow]
edits:
  - in: engine/internal/core
    replace: p.setPhase(api.Pending)
    with: |
      p.setPhase(api.Pending)
      if p.spec.Shutdown == api.Stop { p.wf.Labels["shutdown-handled"] = "true" }
  - in: engine/internal/core
    replace: shutdown != "" && !onExit {
    with: shutdown != "" && !onExit && p.wf.Labels["shutdown-handled"] == "" {
