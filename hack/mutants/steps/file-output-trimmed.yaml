fault: All white space is trimmed from an output file, not just one final newline.
rule: STEPS-13
edits:
  - in: engine/internal/core
    replace: strings.TrimSuffix(content, "\n")
    with: strings.TrimSpace(content)
