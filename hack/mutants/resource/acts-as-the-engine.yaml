fault: A resource template acts under an account of the engine's, not its own.
rule: RESOURCE-13
scenarios: [resources/acts-as-its-service-account]
edits:
  - in: engine/internal/pods
    replace: err = r.planResource(&work, t)
    with: t.ServiceAccountName, err = "", r.planResource(&work, t)
