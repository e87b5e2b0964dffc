fault: A steps template or a DAG is saved before its outputs are set.
rule: MEMO-06
scenarios: [memoize/steps-template, memoize/dag-template]
edits:
  - in: engine/internal/core/cache
    replace: text, _ := json.Marshal(entry)
    with: |
      if node.Type != api.NodePod { entry.Outputs = nil }
      text, _ := json.Marshal(entry)
