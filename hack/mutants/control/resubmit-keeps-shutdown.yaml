fault: The copy of a stopped workflow is stopped too.
rule: CONTROL-16
edits:
  - in: engine/internal/action
    replace: if err := reopenSpec(fresh, options.Parameters); err != nil {
    with: |
      var err error
      if fresh.Spec, err = SetParameters(fresh.Spec, options.Parameters); err != nil {
