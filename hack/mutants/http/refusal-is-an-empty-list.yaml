fault: A listing that fails, or finds nothing, counts as an empty list.
rule: HTTP-15
scenarios: [http/data-retried-after-refusal, http/data-missing-folder]
edits:
  - in: engine/internal/task/perform
    replace: "keys, err := host.Keys(folder)"
    with: "keys, err := host.Keys(folder); if len(keys) == 0 { return \"[]\", nil }"
