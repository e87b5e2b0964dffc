fault: A manual retry or a memoized resubmit clears the artifacts of the nodes that it keeps.
rule: ARTIFACT-28
scenarios: [artifacts/manual-retry, artifacts/memoized-resubmit]
edits:
  - in: engine/internal/action
    replace: 'node.Children, node.OutboundNodes = r.kept(node.Children), r.kept(node.OutboundNodes)'
    with: 'node.Children, node.OutboundNodes = r.kept(node.Children), r.kept(node.OutboundNodes); if node.Outputs != nil { node.Outputs = &api.Outputs{Parameters: node.Outputs.Parameters, ExitCode: node.Outputs.ExitCode} }'
