fault: A request goes on past the deadline, and its answer overwrites the failure.
rule: HTTP-09
scenarios: [http/late-answer-after-deadline]
edits:
  - in: engine/internal/pods
    replace: t.InitContainers, t.Sidecars, t.Daemon, t.Outputs = nil, nil, false, api.Outputs{}
    with: r.ActiveDeadlineSeconds, r.Plan.Deadline = nil, executor.Plan{}.Deadline
  - in: engine/internal/core
    replace: "case !pods.HasEnded(pod): s.end(pod)"
    with: "case !pods.HasEnded(pod): if node == nil || node.Type != api.NodeHTTP || pod.Status.Phase != corev1.PodRunning { s.end(pod) }"
  - in: engine/internal/core
    replace: func (p *pass) observePods() {
    with: "func (p *pass) observePods() {\nfor id, pod := range p.pods.current { if node := p.Tree.Node(id); node != nil && node.Type == api.NodeHTTP && node.Finished() && pod.Status.Phase == corev1.PodSucceeded { node.Phase = api.Succeeded } }"
