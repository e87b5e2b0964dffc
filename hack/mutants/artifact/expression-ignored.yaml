fault: An artifact with fromExpression is taken for one with no source.
rule: ARTIFACT-18
scenarios: [artifacts/from-expression]
edits:
  - in: engine/internal/core/artifacts
    replace: 'if err != nil || from+code == "" {'
    with: 'if err != nil || from == "" {'
