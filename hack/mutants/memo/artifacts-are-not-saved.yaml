fault: An entry has the parameters of its node, and not its artifacts.
rule: MEMO-19
scenarios: [memoize/artifact-of-a-hit]
edits:
  - in: engine/internal/core/cache
    replace: whole.Artifacts = slices.Clone(outputs.Artifacts)
    with: whole.Artifacts = slices.Clone(outputs.Artifacts[:0])
