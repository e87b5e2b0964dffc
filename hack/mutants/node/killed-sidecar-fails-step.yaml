fault: A sidecar that has to be ended because main has exited fails the step.
rule: NODE-21
edits:
  - in: engine/internal/pods
    replace: if ended == nil || ended.ExitCode == 0 {
    with: |
      if ended == nil && mainsEnded {
        return api.Failed, c.Name + " was killed"
      }
      if ended == nil || ended.ExitCode == 0 {
  - in: engine/internal/pods
    replace: killed := ended.ExitCode == 137 || ended.ExitCode == 143
    with: killed := false
