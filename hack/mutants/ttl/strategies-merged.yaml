fault: A workflow's ttlStrategy is merged with its WorkflowTemplate's, and does not replace it.
rule: TTL-04
scenarios: [ttl/from-workflow-template]
edits:
  - in: engine/internal/library
    replace: referenced.TTLStrategy = nil
    with: ""
