fault: A sidecar that is ended because main has exited fails the step.
rule: NODE-21
edits:
  - in: engine/internal/pods
    replace: killed := ended.ExitCode == 137 || ended.ExitCode == 143
    with: killed := false
