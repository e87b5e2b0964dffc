fault: An invalid spec ends as Error, not Failed.
rule: INVALID-01
edits:
  - in: engine/internal/core
    replace: |
      p.conclude(api.Failed, "invalid spec: "
    with: |
      p.conclude(api.Error, "invalid spec: "
