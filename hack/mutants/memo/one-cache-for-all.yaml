fault: All caches are one, whatever their names.
rule: MEMO-02
scenarios: [memoize/hit-and-miss]
edits:
  - in: engine/internal/core
    replace: entry, err := p.Caches.Find(wanted)
    with: |
      wanted.Cache.ConfigMap.Name = "wfconform-memo"
      entry, err := p.Caches.Find(wanted)
