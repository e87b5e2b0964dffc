fault: A node's id has the FNV-1 hash of its name, not FNV-1a.
rule: NODE-02
scenarios: [nodes/nested-templates]
edits:
  - in: engine/internal/api
    replace: h := fnv.New32a() _, _ = h.Write([]byte(name))
    with: h := fnv.New32(); _, _ = h.Write([]byte(name))
