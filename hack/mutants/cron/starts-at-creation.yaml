fault: A new CronWorkflow starts a workflow at once.
rule: CRON-01
scenarios:
  - cron/interval
  - cron/every-minute
edits:
  - in: engine/internal/cron
    replace: 'if tick := p.timetable.latest(p.diary.Tick, p.in.Now); !tick.IsZero() {'
    with: |
      tick := p.timetable.latest(p.diary.Tick, p.in.Now)
      if p.diary.Tick.IsZero() {
        tick = p.diary.Since.Add(time.Second)
      }
      if !tick.IsZero() {
