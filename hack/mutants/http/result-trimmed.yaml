fault: The result loses the white space at the end of the response's body.
rule: HTTP-01
scenarios: [http/request-and-result]
edits:
  - in: engine/internal/task/perform
    replace: "return string(body[max(len(body)-executor.MaxOutputBytes+1, 0):]),"
    with: "return strings.TrimSpace(string(body[max(len(body)-executor.MaxOutputBytes+1, 0):])),"
