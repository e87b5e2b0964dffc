fault: The executor sends SIGTERM at maxDuration, and never SIGKILL.
rule: DEADLINE-03
embedded: true
edits:
  - in: engine/internal/executor
    replace: kill = time.After(time.Duration(plan.GraceSeconds) * time.Second)
    with: ""
