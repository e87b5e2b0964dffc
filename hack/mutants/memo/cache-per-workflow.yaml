fault: Each workflow has a cache of its own.
rule: MEMO-03
scenarios: [memoize/entry-outlives-its-workflow, memoize/two-workflows-at-once, memoize/resubmitted-copy-hits]
edits:
  - in: engine/internal/core
    replace: entry, err := p.Caches.Find(wanted)
    with: |
      wanted.Cache.ConfigMap.Name += "-" + p.wf.Name
      entry, err := p.Caches.Find(wanted)
