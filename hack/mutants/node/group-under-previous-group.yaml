fault: A step group hangs under the group before it, not under that group's steps.
rule: NODE-07
edits:
  - in: engine/internal/core/steps
    replace: frame.Under(after(f, previous)...)}
    with: |
      frame.Under(f.Boundary)}
      if previous != nil {
        c.Parents = frame.Under(previous)
      }
