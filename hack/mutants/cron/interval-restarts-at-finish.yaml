fault: An interval starts again when a workflow finishes.
rule: CRON-19
scenarios: [cron/interval-ignores-run-time]
edits:
  - in: engine/internal/cron
    replace: 'status.Succeeded++'
    with: |
      status.Succeeded++
      p.diary.Since = p.in.Now.UTC().Truncate(1e9)
      p.timetable.origin = p.diary.Since
