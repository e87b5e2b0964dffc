fault: A repository that does not exist is noticed only by the step that needs it.
rule: ARTIFACT-23
scenarios: [artifacts/unknown-repository]
edits:
  - in: engine/internal/core
    replace: 'err == nil || p.Spec.ArtifactRepositoryRef == nil {'
    with: 'err == nil || !unsupported {'
