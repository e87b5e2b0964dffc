fault: maxDuration counts from the start of each attempt, not of the first.
rule: DEADLINE-01
edits:
  - in: engine/internal/core
    replace: if !inv.cutoff.IsZero() {
    with: |
      if !inv.cutoff.IsZero() {
        first := p.node(inv.name[:len(inv.name)-len(inv.attempt["retries"])-1] + "0)")
        inv.cutoff = inv.cutoff.Add(inv.node.StartedAt.Sub(first.StartedAt.Time))
