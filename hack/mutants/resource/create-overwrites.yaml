fault: "`create` updates an object that exists."
rule: RESOURCE-01
scenarios: [resources/create-keeps-existing]
edits:
  - in: engine/internal/task/resource
    replace: "case action == api.ActionCreate:"
    with: "case action == api.ActionCreate && object.GetName() == \"\":"
