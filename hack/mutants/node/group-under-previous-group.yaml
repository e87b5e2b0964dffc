fault: A step group hangs under the group before it, not under that group's steps.
rule: NODE-07
edits:
  - in: engine/internal/core
    replace: under(p.after(previous, inv.node)...)
    with: under(cmp.Or(previous, inv.node))
