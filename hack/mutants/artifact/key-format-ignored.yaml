fault: A repository's keyFormat has no effect.
rule: ARTIFACT-22
scenarios: [artifacts/repository-reference]
edits:
  - in: engine/internal/pods
    replace: 'KeyFormat: repository.S3.KeyFormat, '
    with: ''
