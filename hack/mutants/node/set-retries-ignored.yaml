fault: A set's retry strategy is ignored.
rule: NODE-23
scenarios: [nodes/container-set-retries-until-success, nodes/container-set-retries-run-out]
edits:
  - in: engine/internal/pods
    replace: if retry.Retries != "" {
    with: if retry.Retries == "" {
