fault: A Retry node that succeeds has the outputs of its first attempt.
rule: RETRY-04
scenarios: [hooks/retry-with-steps-hook, retry/steps-template-runs-again]
edits:
  - in: engine/internal/core/retry
    replace: if !last.Phase.Unsuccessful() { node.Outputs = last.Outputs
    with: if !last.Phase.Unsuccessful() { node.Outputs = r.Attempts[0].Outputs
