fault: Artifacts are matched to inputs by their position, and not by their name.
rule: ARTIFACT-01
scenarios: [artifacts/between-tasks]
edits:
  - in: engine/internal/core/artifacts
    replace: 'argument := arguments.Get(input.Name)'
    with: 'argument := arguments.Get(input.Name); if len(bound) < len(arguments) { argument = &arguments[len(bound)] }'
