fault: A pass acts on its result even if that could not be stored.
rule: FAULT-06
scenarios:
  - faults/result-write-conflicts-under-pod-gc
  - faults/result-write-fails-under-pod-gc
embedded: true
edits:
  - in: engine/internal/commit
    replace: 'return fmt.Errorf("storing the status: %w", err)'
    with: 'return errors.Join(fmt.Errorf("storing the status: %w", err), shell.Accept(result), shell.Perform(result.Actions))'
