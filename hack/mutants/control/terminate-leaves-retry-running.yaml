fault: A terminate fails a DAG and its pods, and leaves the Retry node between them Running.
rule: CONTROL-06
scenarios: [retry/terminate-during-second-attempt]
edits:
  - in: engine/internal/core/retry
    replace: |
      case verdict.End != "":
    with: |
      case c.Spec.Shutdown == api.Terminate:
        return false, nil
      case verdict.End != "":
  - in: engine/internal/core/dag
    replace: if len(d.settled) == len(d.order) && !f.Closed {
    with: |
      if f.Spec.Shutdown == api.Terminate {
        f.Tree.Finish(f.Boundary, api.Failed, "")
      } else if len(d.settled) == len(d.order) && !f.Closed {
  - in: engine/internal/core
    replace: p.Tree.Finish(node, api.Failed, "the workflow ended first")
    with: if node.Type != api.NodeRetry { p.Tree.Finish(node, api.Failed, "the workflow ended first") }
