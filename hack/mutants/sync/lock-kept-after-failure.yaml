fault: A workflow that ends without success never frees its locks.
rule: SYNC-08
edits:
  - in: engine/internal/core
    replace: var status api.LockStatus if !p.wf.Status.Phase.Finished() {
    with: |
      var status api.LockStatus
      if p.wf.Status.Phase != api.Succeeded {
  - in: engine/internal/core
    replace: status.Phase == "" || status.Phase.Finished() ||
    with: status.Phase == "" || status.Phase == api.Succeeded ||
