fault: "`.Failed` is also met by a task that is Error."
rule: DAG-02
edits:
  - in: engine/internal/depends
    replace: return o.Phase == api.Phase(result)
    with: return o.Phase == api.Phase(result) || result == "Failed" && o.Phase == api.Error
