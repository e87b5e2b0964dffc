fault: A stop does not end the wait for an object.
rule: RESOURCE-15
scenarios: [resources/stop-then-clean-up]
edits:
  - in: engine/internal/core
    replace: if inv.node.Daemoned || inv.interrupt() {
    with: if inv.node.Daemoned || inv.body.Resource == nil && inv.interrupt() {
