fault: A global artifact keeps its first location.
rule: ARTIFACT-19
scenarios: [artifacts/global-in-exit-handler]
edits:
  - in: engine/internal/core/params
    replace: '*earlier = output'
    with: 'return'
