fault: Of several targets, only the first is run.
rule: DAG-11
scenarios: [dag/continue-on-and-target]
edits:
  - in: engine/internal/depends
    replace: targets = append(targets, g.named[name])
    with: if targets == nil { targets = append(targets, g.named[name]) }
