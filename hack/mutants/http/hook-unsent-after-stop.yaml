fault: After a stop, only the workflow's own exit handler may send a request.
rule: HTTP-13
scenarios: [http/exit-hook-after-stop]
edits:
  - in: engine/internal/core
    replace: "isNew := inv.open(api.Pending)"
    with: "isNew := inv.open(api.Pending); if inv.body.HTTP != nil && p.Spec.Shutdown != \"\" && inv.Template != nil { return nil }"
