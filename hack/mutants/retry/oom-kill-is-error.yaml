fault: A kill at the memory limit is taken for an Error of the infrastructure, and its exit code is lost.
rule: RETRY-14
edits:
  - in: engine/internal/pods
    replace: func Assess(pod *corev1.Pod) State {
    with: |
      func Assess(pod *corev1.Pod) State {
        for _, c := range pod.Status.ContainerStatuses {
          if ended := c.State.Terminated; ended != nil && ended.Reason == "OOMKilled" {
            return State{Phase: api.Error, Message: ended.Reason}
          }
        }
