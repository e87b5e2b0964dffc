fault: A looped task takes the phase of its last instance, which hides an earlier failure.
rule: DAG-06
edits:
  - in: engine/internal/core/dag
    replace: if done && node.Phase.Unsuccessful() { phase = node.Phase
    with: |
      if done && node.Phase.Completed() {
        phase = node.Phase
