fault: A template with failFast ends at the first failure, without waiting for its running pods.
rule: DAG-12
edits:
  - in: engine/internal/core/frame
    replace: failed && !active {
    with: failed || failed && !active {
