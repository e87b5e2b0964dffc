fault: A stop and the deadline also end an exit handler's request.
rule: HTTP-07
scenarios: [http/exit-handler-after-deadline, http/stop-during-request]
edits:
  - in: engine/internal/core
    replace: "halt, node := inv.Halt(), inv.node"
    with: "halt, node := inv.Halt(), inv.node; if node.Type == api.NodeHTTP { halt = inv.Deadlines.Halt(false) }"
