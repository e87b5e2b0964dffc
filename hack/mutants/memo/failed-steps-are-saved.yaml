fault: A steps template is saved when it ends, also if it has failed.
rule: MEMO-05
scenarios: [memoize/failed-template-is-not-saved]
edits:
  - in: engine/internal/core/steps
    replace: f.Tree.Finish(f.Boundary, api.Failed, group.Message)
    with: f.Caches.Keep(f.Boundary); f.Tree.Finish(f.Boundary, api.Failed, group.Message)
