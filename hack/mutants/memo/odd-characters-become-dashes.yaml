fault: The characters that a key may not have are replaced with dashes, so two keys can share an entry.
rule: MEMO-17
scenarios: [memoize/invalid-key]
edits:
  - in: engine/internal/core
    replace: entry, err := p.Caches.Find(wanted)
    with: |
      key := []byte(wanted.Key)
      for i, c := range key { if c < '0' { key[i] = '-' } }
      wanted.Key = api.Text(key)
      entry, err := p.Caches.Find(wanted)
