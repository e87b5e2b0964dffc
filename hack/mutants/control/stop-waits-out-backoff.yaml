fault: A Retry node that is backing off does not notice a stop.
rule: CONTROL-06
scenarios: [control/stop-during-backoff]
edits:
  - in: engine/internal/core/retry
    replace: if halt := s.Halt; halt != nil {
    with: if halt := s.Halt; halt != nil && (halt.Shutdown == "" || !strings.HasPrefix(s.Node.Message, backoffPrefix)) {
