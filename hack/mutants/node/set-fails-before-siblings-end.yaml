fault: A set is Failed as soon as one container is, so what follows starts while the others still run.
rule: NODE-26
scenarios: [nodes/container-set-failure-beside-sibling]
edits:
  - in: engine/internal/pods
    replace: state, mainsEnded, sidecarRuns := readContainers(pod)
    with: |
      state, mainsEnded, sidecarRuns := readContainers(pod)
      for _, c := range pod.Status.ContainerStatuses {
        if ended := c.State.Terminated; IsMain(pod, c.Name) && ended != nil && ended.ExitCode != 0 { mainsEnded, sidecarRuns = true, true }
      }
