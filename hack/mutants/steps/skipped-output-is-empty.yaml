fault: An output of a skipped step that has no default is empty text, so no fallback applies and nothing is an error.
rule: STEPS-16
scenarios: [steps/skipped-output-defaults]
edits:
  - in: engine/internal/core/frame
    replace: if output.ValueFrom != nil && output.ValueFrom.Default != nil {
    with: |
      values[prefix+".outputs.parameters."+output.Name] = ""
      if output.ValueFrom != nil && output.ValueFrom.Default != nil {
