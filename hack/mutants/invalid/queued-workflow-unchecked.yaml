fault: A workflow is not checked if the controller has a limit.
rule: INVALID-08
scenarios: [invalid/queued-workflow-is-checked]
edits:
  - in: engine/internal/core
    replace: if err != nil { p.refuse(err, decision.NoTurn
    with: if err != nil && p.in.Settings.Parallelism == 0 { p.refuse(err, decision.NoTurn
