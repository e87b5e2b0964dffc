fault: A label that the workflow lacks is passed on as a tag.
rule: INVALID-07
scenarios: [invalid/label-misspelt]
edits:
  - in: engine/internal/validate
    replace: |
      return v.globals[rest] ||
    with: |
      return v.globals[rest] || strings.HasPrefix(rest, "labels.") ||
