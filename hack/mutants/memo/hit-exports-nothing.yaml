fault: A hit sets no global output.
rule: MEMO-10
scenarios: [memoize/global-output-of-a-hit]
edits:
  - in: engine/internal/core
    replace: p.Globals.Export(entry.Outputs)
    with: _ = p.Globals
