fault: The default key names the template, and not the pod.
rule: ARTIFACT-29
scenarios: [artifacts/loop-outputs]
edits:
  - in: engine/internal/pods
    replace: 'path.Join(place.S3.KeyPrefix, defaultKeyFormat)'
    with: 'path.Join(place.S3.KeyPrefix, "{{workflow.name}}", t.Name)'
