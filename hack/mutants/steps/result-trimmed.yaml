fault: All white space is trimmed from a result, not just one final newline.
rule: STEPS-12
scenarios: [steps/result-and-files]
edits:
  - in: engine/internal/core
    replace: strings.TrimSuffix(report.Stdout, "\n")
    with: strings.TrimSpace(report.Stdout)
