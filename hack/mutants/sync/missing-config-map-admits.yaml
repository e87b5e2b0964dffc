fault: A semaphore whose ConfigMap is missing has a limit of 1.
rule: SYNC-10
scenarios: [sync/missing-semaphore]
edits:
  - in: engine/internal/core/locks
    replace: return 0, fmt.Errorf("configmaps %q not found", ref.Name)
    with: return 1, nil
