fault: The locks of workflows from before a restart do not count.
rule: FAULT-03
scenarios:
  - faults/restart-while-mutex-is-held
  - faults/restart-while-semaphore-is-held
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'func (c *Controller) loadLedger('
    with: |
      var fromBefore sync.Map
      func (c *Controller) loadLedger(
  - in: engine/internal/controller
    replace: 'c.ledger.record(key, core.StandingOf(wf))'
    with: 'fromBefore.Store(key, true)'
  - in: engine/internal/controller
    replace: 'if key != of {'
    with: 'if _, old := fromBefore.Load(key); key != of && !old {'
