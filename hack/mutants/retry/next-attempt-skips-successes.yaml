fault: The second attempt of a steps or DAG template skips the parts that succeeded in the first.
rule: RETRY-24
scenarios: [retry/steps-template-runs-again, retry/dag-template-runs-again]
edits:
  - in: engine/internal/core/frame
    replace: text, holds, err := loops.Condition(in.Written, in.Scope)
    with: |
      text, holds, err := loops.Condition(in.Written, in.Scope)
      if before := f.Tree.Named(strings.Replace(nodeName, "(1)", "(0)", 1)); before != nil && before.Phase == api.Succeeded { holds = false }
