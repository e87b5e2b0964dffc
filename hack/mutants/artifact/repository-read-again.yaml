fault: The repository is read from its ConfigMap for each pod.
rule: ARTIFACT-22
scenarios: [artifacts/repository-reference]
edits:
  - in: engine/internal/core
    replace: 'if known := p.wf.Repository(); known.S3 != nil {'
    with: 'if known := p.wf.Repository(); known.S3 != nil && p.Spec.ArtifactRepositoryRef == nil {'
