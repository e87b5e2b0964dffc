fault: A template with failFast ends at the first failure, without waiting for its running pods.
rule: DAG-12
edits:
  - in: engine/internal/core
    replace: if failed && !active {
    with: if failed || failed && !active {
