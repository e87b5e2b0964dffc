fault: A body is given up on a second after the request, whatever `timeoutSeconds` says.
rule: HTTP-05
scenarios: [http/slow-body-within-timeout]
edits:
  - in: engine/internal/task/perform
    replace: host.Client(timeout, 
    with: host.Client(min(timeout, time.Second), 
