fault: Only a step that succeeded has its artifacts recorded.
rule: ARTIFACT-14
scenarios: [artifacts/exit-hook-of-failed-step, artifacts/hook-of-retried-task]
edits:
  - in: engine/internal/core
    replace: 'if len(saved) > 0 {'
    with: 'if len(saved) > 0 && pod.Status.Phase == corev1.PodSucceeded {'
