fault: Expressions are given the labels in place of the annotations.
rule: CRON-14
scenarios:
  - cron/when-reads-metadata
  - cron/stop-reads-annotation
edits:
  - in: engine/internal/cron
    replace: 'maps.Copy(groups["annotations"], p.cron.Annotations)'
    with: 'maps.Copy(groups["annotations"], p.cron.Labels)'
