fault: Outputs are read from the manifest, which lacks what the API server adds.
rule: RESOURCE-02
scenarios: [resources/generated-name-is-passed-on]
edits:
  - in: engine/internal/task/resource
    replace: object = object.DeepCopy()
    with: "if written, err := j.object(); err == nil { object = written }"
