fault: A step succeeds when the object that it waits for is deleted.
rule: RESOURCE-09
scenarios: [resources/object-deleted-while-awaited]
edits:
  - in: engine/internal/task/resource
    replace: return nil, fmt.Errorf("%s was deleted before it met the success condition", ref)
    with: return nil, nil
