fault: A terminate fails a DAG and its pods, and leaves the Retry node between them Running.
rule: CONTROL-06
scenarios: [retry/terminate-during-second-attempt]
edits:
  - in: engine/internal/core
    replace: 'case end != nil: p.compareNoRetry('
    with: |
      case p.spec.Shutdown == api.Terminate:
        return false, nil
      case end != nil:
        p.compareNoRetry(
  - in: engine/internal/core
    replace: if len(d.settled) == len(order) && !d.frame.closed {
    with: |
      if p.spec.Shutdown == api.Terminate {
        p.finish(inv.node, api.Failed, "")
      } else if len(d.settled) == len(order) && !d.frame.closed {
  - in: engine/internal/core
    replace: p.finish(node, api.Failed, "the workflow ended first")
    with: if node.Type != api.NodeRetry { p.finish(node, api.Failed, "the workflow ended first") }
