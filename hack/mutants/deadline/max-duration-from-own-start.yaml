fault: maxDuration counts from the start of each attempt, not of the first.
rule: DEADLINE-01
edits:
  - in: engine/internal/core
    replace: byExecutor, byKubelet, err := p.Deadlines.Limits(
    with: |
      if !inv.Cutoff.IsZero() {
        first := p.Tree.Named(inv.Name[:len(inv.Name)-len(inv.Attempt["retries"])-1] + "0)")
        inv.Cutoff = inv.Cutoff.Add(inv.node.StartedAt.Sub(first.StartedAt.Time))
      }
      byExecutor, byKubelet, err := p.Deadlines.Limits(
