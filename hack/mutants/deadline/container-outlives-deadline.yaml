fault: The workflow's deadline fails a running step's node, and nothing kills its container.
rule: DEADLINE-10
scenarios: [deadlines/workflow-deadline-ends-retries, deadlines/workflow-deadline-kills-loop]
edits:
  - in: engine/internal/core/deadlines
    replace: workflow = Limit{at, executor.WorkflowDeadline}
    with: workflow = Limit{}
  - in: engine/internal/core
    replace: |
      case !pods.HasEnded(pod): s.end(pod)
    with: |
      case !pods.HasEnded(pod): if node == nil || node.Message != "Step exceeded its deadline" { s.end(pod) }
