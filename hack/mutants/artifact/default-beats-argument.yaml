fault: An input's own location wins over its argument.
rule: ARTIFACT-02
scenarios: [artifacts/argument-replaces-default]
edits:
  - in: engine/internal/core/artifacts
    replace: 'given := argument != nil && argument.NamesContent()'
    with: 'given := argument != nil && argument.NamesContent() && !input.NamesContent()'
