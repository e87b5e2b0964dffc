fault: Each transformation gets the listing, and not the value before it.
rule: HTTP-14
scenarios: [http/data-feeds-a-loop]
edits:
  - in: engine/internal/task/perform
    replace: "map[string]any{\"data\": data}"
    with: "map[string]any{\"data\": keys}"
