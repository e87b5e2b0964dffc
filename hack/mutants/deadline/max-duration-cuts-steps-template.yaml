fault: maxDuration interrupts an attempt of a steps template.
rule: DEADLINE-07
scenarios: [deadlines/max-duration-spares-steps-template]
edits:
  - in: engine/internal/core
    replace: steps.Run(inv.enter())
    with: |
      steps.Run(inv.enter())
      if !inv.Cutoff.IsZero() && p.clock.Reached(inv.Cutoff) { p.Tree.Abandon(inv.node, api.Failed, "Max duration limit exceeded") }
