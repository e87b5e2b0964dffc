fault: A step runs without a required artifact that was never produced.
rule: ARTIFACT-21
scenarios: [artifacts/required-from-skipped-step]
edits:
  - in: engine/internal/core/artifacts
    replace: '(!a.Optional || !errors.Is(err, errAbsent))'
    with: '!errors.Is(err, errAbsent)'
  - in: engine/internal/core/artifacts
    replace: 'if !input.NamesContent() && !input.Optional {'
    with: 'if false {'
