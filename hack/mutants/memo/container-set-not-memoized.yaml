fault: memoize has no effect on a container set.
rule: MEMO-06
scenarios: [memoize/container-set]
edits:
  - in: engine/internal/core
    replace: case inv.body.Memoize == nil,
    with: case inv.body.Memoize == nil, inv.body.ContainerSet != nil,
