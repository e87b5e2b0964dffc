fault: A success condition cannot excuse a status that is not 2xx.
rule: HTTP-03
scenarios: [http/success-condition]
edits:
  - in: engine/internal/task/perform
    replace: if h.SuccessCondition == "" {
    with: if h.SuccessCondition == "" || response.StatusCode/100 != 2 {
