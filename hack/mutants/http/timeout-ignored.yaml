fault: "`timeoutSeconds` has no effect."
rule: HTTP-05
scenarios: [http/timeout]
edits:
  - in: engine/internal/task/perform
    replace: host.Client(timeout, 
    with: host.Client(max(timeout, defaultTimeout), 
