fault: A set's retries count the first try too.
rule: NODE-24
scenarios: [nodes/container-set-retries-once]
edits:
  - in: engine/internal/pods
    replace: 1 + max(int(retries), 0)
    with: int(retries)
