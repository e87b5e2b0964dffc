fault: A workflow that ends without success never frees its locks.
rule: SYNC-08
edits:
  - in: engine/internal/core/locks
    replace: if !t.wf.Status.Phase.Finished() {
    with: if t.wf.Status.Phase != api.Succeeded {
  - in: engine/internal/core/locks
    replace: status.Phase == "" || status.Phase.Finished() ||
    with: status.Phase == "" || status.Phase == api.Succeeded ||
