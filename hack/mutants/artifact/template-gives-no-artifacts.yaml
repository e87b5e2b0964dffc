fault: A steps or DAG template has outputs only if it has output parameters.
rule: ARTIFACT-02
scenarios: [artifacts/through-nested-templates, artifacts/retried-template]
edits:
  - in: engine/internal/core/frame
    replace: 'if parameters != nil || files != nil {'
    with: 'if parameters != nil {'
