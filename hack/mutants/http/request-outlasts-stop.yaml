fault: A stop waits for the answer to a request.
rule: HTTP-08
scenarios: [http/stop-during-request]
edits:
  - in: engine/internal/core
    replace: if inv.node.Daemoned || inv.interrupt() {
    with: if inv.node.Daemoned || inv.body.HTTP == nil && inv.interrupt() {
