fault: A request goes out with an empty header if its Secret lacks the key.
rule: HTTP-04
scenarios: [http/header-from-secret]
edits:
  - in: engine/internal/task/perform
    replace: if !found {
    with: if !found && ref.Key == "" {
