fault: "`get` succeeds on a missing object without being told to."
rule: RESOURCE-03
scenarios: [resources/get-missing]
edits:
  - in: engine/internal/task/resource
    replace: apierrors.IsNotFound(err) && j.flags.IgnoreNotFound &&
    with: apierrors.IsNotFound(err) &&
