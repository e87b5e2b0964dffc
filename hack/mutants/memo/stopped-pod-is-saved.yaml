fault: A step that is stopped is saved with whatever outputs it has.
rule: MEMO-05
scenarios: [memoize/stopped-step-is-not-saved]
edits:
  - in: engine/internal/core
    replace: inv.Tree.Finish(node, api.Failed, halt.Message(
    with: inv.Caches.Keep(node); inv.Tree.Finish(node, api.Failed, halt.Message(
