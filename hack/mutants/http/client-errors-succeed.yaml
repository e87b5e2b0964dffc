fault: Only a status of 500 or more is a failure.
rule: HTTP-02
scenarios: [http/status-decides]
edits:
  - in: engine/internal/task/perform
    replace: response.StatusCode/100 != 2
    with: response.StatusCode >= 500
