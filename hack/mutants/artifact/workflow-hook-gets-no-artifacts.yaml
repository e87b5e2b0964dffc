fault: The artifact arguments of the workflow's hooks are not resolved.
rule: ARTIFACT-37
scenarios: [artifacts/workflow-hook-argument]
edits:
  - in: engine/internal/core/frame
    replace: 'if resolved.Arguments.Artifacts, err ='
    with: 'if f.Template == nil { return resolved, nil }; if resolved.Arguments.Artifacts, err ='
