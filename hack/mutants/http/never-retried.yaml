fault: An HTTP template ignores its retry strategy.
rule: HTTP-06
scenarios: [http/retry]
edits:
  - in: engine/internal/core
    replace: if inv.Attempt != nil { return nil }
    with: if inv.Attempt != nil || inv.body.HTTP != nil { return nil }
