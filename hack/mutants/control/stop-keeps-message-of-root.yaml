fault: An interrupted workflow has its root's message, which does not say that it was stopped.
rule: CONTROL-07
scenarios: [control/stop-during-attempt]
edits:
  - in: engine/internal/core
    replace: return root.Phase, deadlines.StoppedMessage(shutdown)
    with: return root.Phase, root.Message
