fault: The hooks of a Skipped step run.
rule: HOOK-18
scenarios: [hooks/skipped-step-runs-no-hook]
edits:
  - in: engine/internal/core/hooks
    replace: s.frame.Template.Steps != nil
    with: s.frame.Template.Steps == nil
