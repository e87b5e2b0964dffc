fault: The message of a failed step gives the reason, and not the exit code.
rule: NODE-13
scenarios: [steps/continue-on]
edits:
  - in: engine/internal/pods
    replace: |
      fmt.Sprintf("%s: %s (exit code %d)", c.Name, ended.Reason, ended.ExitCode)
    with: |
      fmt.Sprintf("%s: %s", c.Name, ended.Reason)
