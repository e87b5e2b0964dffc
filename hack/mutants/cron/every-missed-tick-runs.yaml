fault: Each tick that was missed starts a workflow, the oldest first.
rule: CRON-09
scenarios: [cron/down-for-several-ticks]
embedded: true
edits:
  - in: engine/internal/cron
    replace: 'if tick := p.timetable.latest(p.diary.Tick, p.in.Now); !tick.IsZero() {'
    with: 'if tick := p.timetable.next(p.diary.Tick); !tick.IsZero() && !tick.After(p.in.Now) && p.diary.Fate != owed {'
