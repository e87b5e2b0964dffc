fault: A resource template that fails ends as Error, which the default policy does not retry.
rule: RESOURCE-14
scenarios: [resources/retry-acts-again]
edits:
  - in: engine/internal/pods
    replace: if node.Type != api.NodeHTTP { return }
    with: if node.Type != api.NodeHTTP { if state.Main.ExitCode == task.FailureCode { state.Phase = api.Error }; return }
