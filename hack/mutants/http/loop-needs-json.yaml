fault: A request in a loop is an Error unless its answer is JSON.
rule: HTTP-18
scenarios: [http/loop-of-plain-answers]
edits:
  - in: engine/internal/core
    replace: pods.HideTask(node, &state)
    with: pods.HideTask(node, &state); if answerFact(node) != "" { state.Phase = api.Error }
