fault: A tick from before the controller started counts as on time.
rule: CRON-10
scenarios: [cron/down-without-deadline]
embedded: true
edits:
  - in: engine/internal/cron
    replace: ' && p.in.Up.Sub(tick) < blink'
    with: ''
