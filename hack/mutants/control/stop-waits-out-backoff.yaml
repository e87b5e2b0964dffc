fault: A Retry node that is backing off does not notice a stop.
rule: CONTROL-06
scenarios: [control/stop-during-backoff]
edits:
  - in: engine/internal/core
    replace: if halt := p.halt(inv.onExit); halt != nil {
    with: if halt := p.halt(inv.onExit); halt != nil && (halt.shutdown == "" || !strings.HasPrefix(inv.node.Message, backoffPrefix)) {
