fault: After a restart that finds a tick for which `when` is false, no further tick is awaited.
rule: CRON-21
scenarios: [cron/declined-tick-at-restart]
embedded: true
edits:
  - in: engine/internal/cron
    replace: 'p.spec.Suspend; !p.spec.Suspend {'
    with: 'p.spec.Suspend; !p.spec.Suspend && (p.diary.Tick.IsZero() || p.diary.Tick.After(in.Up) || p.diary.Tick.Equal(p.cron.Status.LastScheduledTime.Time)) {'
