fault: An item that occurs twice in a list runs once.
rule: STEPS-06
scenarios: [steps/loop-items]
edits:
  - in: engine/internal/core/loops
    replace: instances := make([]Instance, len(items))
    with: |
      seen := map[string]bool{}
      items = slices.DeleteFunc(items, func(item any) (again bool) { again, seen[vars.JSON(item)] = seen[vars.JSON(item)], true; return again })
      instances := make([]Instance, len(items))
