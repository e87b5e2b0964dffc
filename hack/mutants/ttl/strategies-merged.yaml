fault: A workflow's ttlStrategy is merged with its WorkflowTemplate's, and does not replace it.
rule: TTL-04
scenarios: [ttl/from-workflow-template]
edits:
  - in: engine/internal/library
    replace: referenced.TTLStrategy = nil
    with: ""
  - in: engine/internal/core/cleanup
    replace: |
      []json.RawMessage{wf.Spec, wf.Status.StoredSpec}
    with: |
      []json.RawMessage{wf.Status.StoredSpec, wf.Spec}
