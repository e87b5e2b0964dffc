fault: Pods are deleted whether or not they match the label selector.
rule: GC-04
edits:
  - in: engine/internal/core/cleanup
    replace: since.IsZero() || !c.selector.Matches(labels.Set(pod.Labels))
    with: since.IsZero()
