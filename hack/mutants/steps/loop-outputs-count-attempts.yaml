fault: A loop's outputs are gathered by the prefix of a node's name, which takes in a Retry node and its attempt.
rule: STEPS-10
scenarios: [steps/loop-gathers-retried-outputs]
edits:
  - in: engine/internal/core/loops
    replace: instances := slices.DeleteFunc(t.Members(group),
    with: instances := slices.DeleteFunc(tree.Sorted(t.All(), (*api.Node).Finished),
