fault: The status is written with no condition, and with the shutdown field as it was read.
rule: FAULT-06
scenarios:
  - faults/terminate-during-status-write
embedded: true
edits:
  - in: engine/internal/store
    replace: 'before.ResourceVersion, after.ResourceVersion = "", old.ResourceVersion'
    with: 'before.ResourceVersion, after.ResourceVersion = "", ""'
  - in: engine/internal/store
    replace: 'before.Spec, after.Spec = nil, nil'
    with: |
      var read struct {
        Shutdown *string `json:"shutdown"`
      }
      _ = json.Unmarshal(old.Spec, &read)
      before.Spec = json.RawMessage(`{"shutdown": "unknown"}`)
      after.Spec, _ = json.Marshal(read)
