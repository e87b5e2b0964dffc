fault: After one deletion has failed, the others are not tried.
rule: ARTIFACTGC-06
scenarios: [artifact-gc/failed-deletion-keeps-the-workflow, artifact-gc/forced-after-failed-deletion]
edits:
  - in: engine/internal/artifact/transfer
    replace: "err = fmt.Errorf(\"artifact %s failed to be deleted from %s: %w\", item.Name, p.Where(item), err)"
    with: "outcome.Add(item, fmt.Errorf(\"not deleted: %w\", err))\nreturn outcome"
