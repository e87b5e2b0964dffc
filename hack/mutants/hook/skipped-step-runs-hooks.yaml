fault: The hooks of a Skipped step run.
rule: HOOK-18
scenarios: [hooks/skipped-step-runs-no-hook]
edits:
  - in: engine/internal/core
    replace: |
      !s.isRoot && s.template.Steps != nil
    with: |
      !s.isRoot && s.template.Steps == nil
