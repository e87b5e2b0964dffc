fault: A workflow that is over the controller's limit notices a terminate only when its turn comes.
rule: SYNC-11
scenarios: [sync/controller-parallelism]
edits:
  - in: engine/internal/core
    replace: if !terminated && !p.locks.HasTurn(
    with: if !p.locks.HasTurn(
