fault: Pods are deleted at once, whatever deleteDelayDuration says.
rule: GC-04
edits:
  - in: engine/internal/core/cleanup
    replace: c.delay = delay
    with: c.delay = 0
