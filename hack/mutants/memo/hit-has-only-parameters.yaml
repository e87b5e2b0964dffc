fault: Only output parameters are saved, so a hit has no result and no exit code.
rule: MEMO-01
scenarios: [memoize/result-and-exit-code]
edits:
  - in: engine/internal/core/cache
    replace: text, _ := json.Marshal(entry)
    with: |
      if node.Outputs != nil { entry.Outputs = &api.Outputs{Parameters: node.Outputs.Parameters} }
      text, _ := json.Marshal(entry)
