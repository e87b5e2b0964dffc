fault: The duration of a set's retry strategy is ignored.
rule: NODE-23
scenarios: [nodes/container-set-retries-until-success]
edits:
  - in: engine/internal/pods
    replace: string(cmp.Or(retry.Duration, "0"))
    with: |
      "0"
