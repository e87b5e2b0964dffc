fault: "`.AllFailed` is met as soon as one instance is Failed."
rule: DAG-07
edits:
  - in: engine/internal/depends
    replace: len(o.Instances) > 0 && !slices.ContainsFunc(o.Instances, func(p api.Phase) bool { return p != api.Failed })
    with: slices.Contains(o.Instances, api.Failed)
