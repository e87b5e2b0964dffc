fault: The outputs after one that is missing are not saved.
rule: ARTIFACT-10
scenarios: [artifacts/missing-output]
edits:
  - in: engine/internal/pods
    replace: 'saver.Items = append(saver.Items, item)'
    with: 'if len(saver.Items) == 0 { saver.Items = append(saver.Items, item) }'
