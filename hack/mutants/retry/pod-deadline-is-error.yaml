fault: A pod that its node ends is Error, so OnFailure does not retry it.
rule: RETRY-15
scenarios: [deadlines/template-deadline-per-attempt]
edits:
  - in: engine/internal/pods
    replace: = api.Failed, pod.Status.Message
    with: = api.Error, pod.Status.Message
