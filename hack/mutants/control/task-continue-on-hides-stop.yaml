fault: A DAG's last task tolerates being stopped as it would any failure, so the workflow succeeds.
rule: CONTROL-06
scenarios: [control/stop-is-not-tolerated-by-task]
edits:
  - in: engine/internal/core
    replace: halt := d.halt(d.frame.onExit) if halt != nil && halt.shutdown != "" { return api.Failed }
    with: |
      halt := d.halt(d.frame.onExit)
      if halt != nil && halt.shutdown != "" { halt = nil }
