fault: OnPodSuccess also deletes pods that failed.
rule: GC-02
edits:
  - in: engine/internal/core/cleanup
    replace: c.strategy == api.OnPodSuccess && node.Phase == api.Succeeded
    with: c.strategy == api.OnPodSuccess
