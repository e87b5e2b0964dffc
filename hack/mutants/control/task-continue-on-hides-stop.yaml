fault: A DAG's last task tolerates being stopped as it would any failure, so the workflow succeeds.
rule: CONTROL-06
scenarios: [control/stop-is-not-tolerated-by-task]
edits:
  - in: engine/internal/core/dag
    replace: if halt != nil && halt.Shutdown != "" { return api.Failed }
    with: if halt != nil && halt.Shutdown != "" { halt = nil }
