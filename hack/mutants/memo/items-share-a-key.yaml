fault: The items of a loop get the key of its first item.
rule: MEMO-02
scenarios: [memoize/loop-of-hits-and-misses]
edits:
  - in: engine/internal/core
    replace: entry, err := p.Caches.Find(wanted)
    with: |
      if inv.Parents != nil && inv.Parents()[0].Type == api.NodeTaskGroup {
        if items := p.Tree.Members(inv.Parents()[0]); len(items) > 0 { wanted.Key = api.Text(items[0].Memoization.Key) }
      }
      entry, err := p.Caches.Find(wanted)
