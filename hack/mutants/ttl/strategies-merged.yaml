fault: A workflow's ttlStrategy is merged with its WorkflowTemplate's, and does not replace it.
rule: TTL-04
scenarios: [ttl/from-workflow-template]
edits:
  - in: engine/internal/library
    replace: referenced.TTLStrategy = nil
    with: ""
  - in: engine/internal/core
    replace: "[]json.RawMessage{p.wf.Spec, p.wf.Status.StoredSpec}"
    with: "[]json.RawMessage{p.wf.Status.StoredSpec, p.wf.Spec}"
