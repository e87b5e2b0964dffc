fault: A workflow is not named after its tick alone, so a restart does not recognise it.
rule: CRON-11
scenarios: [cron/killed-after-creating-workflow]
embedded: true
edits:
  - in: engine/internal/cron
    replace: 'p.cron.Name, tick.Unix())'
    with: 'p.cron.Name, tick.Unix()+p.in.Up.Unix()%1000)'
