fault: A request goes out without its body.
rule: HTTP-01
scenarios: [http/request-and-result, http/result-feeds-a-loop]
edits:
  - in: engine/internal/task/perform
    replace: "body := []byte(t.HTTP.Body)"
    with: var body []byte
