fault: A moment that two schedules name starts two workflows.
rule: CRON-11
scenarios: [cron/schedules-coincide]
edits:
  - in: engine/internal/cron
    replace: 'p.act(Create, p.workflowFor(tick))'
    with: |
      p.act(Create, p.workflowFor(tick))
      for i := range p.spec.Schedules[1:] {
        twin := p.workflowFor(tick)
        twin.Name += fmt.Sprint("-", i)
        p.act(Create, twin)
      }
