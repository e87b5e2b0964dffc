fault: A set whose retries are 0 is retried once.
rule: NODE-24
scenarios: [nodes/container-set-retries-zero]
edits:
  - in: engine/internal/pods
    replace: max(int(retries), 0)
    with: max(int(retries), 1)
