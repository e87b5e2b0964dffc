fault: A task's name may start with a digit beside depends.
rule: INVALID-06
scenarios: [invalid/task-name-starts-with-digit]
edits:
  - in: engine/internal/validate
    replace: |
      case (usesDepends || hasDependencies) &&
    with: |
      case hasDependencies &&
