fault: Of a containerSet, only the container named main can fail the Pod node.
rule: NODE-19
scenarios: [nodes/container-set-failure]
edits:
  - in: engine/internal/pods
    replace: if ended == nil || ended.ExitCode == 0 {
    with: if ended == nil || ended.ExitCode == 0 || IsMain(pod, c.Name) && c.Name != api.MainContainer {
