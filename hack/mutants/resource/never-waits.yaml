fault: A step does not wait for its success condition.
rule: RESOURCE-08
scenarios: [resources/success-needs-every-term, resources/waits-for-another-workflow]
edits:
  - in: engine/internal/task/resource
    replace: if met || err != nil {
    with: if met || err != nil || j.task.Resource.Action == api.ActionGet {
