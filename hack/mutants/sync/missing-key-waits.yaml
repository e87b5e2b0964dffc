fault: A semaphore whose key is missing has a limit of 0, so its step waits for ever.
rule: SYNC-10
scenarios: [sync/missing-semaphore]
edits:
  - in: engine/internal/core/locks
    replace: text, ok := configMap.Data[ref.Key] if !ok {
    with: |
      text, ok := configMap.Data[ref.Key]
      if text == "" {
        return 0, nil
      } else if !ok {
