fault: In a steps template, an argument from a skipped step is an error even if it is optional.
rule: ARTIFACT-33
scenarios: [artifacts/optional-from-skipped-step]
edits:
  - in: engine/internal/core/artifacts
    replace: '(!a.Optional || !errors.Is(err, errAbsent))'
    with: '(!a.Optional || strings.Contains(a.From, "steps."))'
