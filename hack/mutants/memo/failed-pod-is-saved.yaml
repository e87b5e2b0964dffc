fault: A pod that fails is saved like one that succeeds.
rule: MEMO-05
scenarios: [memoize/failure-is-not-saved, memoize/resubmitted-copy-hits]
edits:
  - in: engine/internal/core
    replace: if state.Phase == api.Succeeded && !p.Caches.Keep(node) {
    with: if state.Phase != api.Succeeded { p.Caches.Keep(node) } else if !p.Caches.Keep(node) {
