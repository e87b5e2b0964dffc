fault: A step whose output cannot be collected is Failed, so OnError does not retry it.
rule: RETRY-18
scenarios: [retry/policy-on-error]
edits:
  - in: engine/internal/core
    replace: state.Phase, state.Message = api.Error, problem
    with: state.Phase, state.Message = api.Failed, problem
