fault: A resource template's pod gets no deadline.
rule: RESOURCE-15
scenarios: [resources/deadline-ends-the-wait]
edits:
  - in: engine/internal/pods
    replace: err = r.planResource(&work, t)
    with: r.ActiveDeadlineSeconds, err = nil, r.planResource(&work, t)
