fault: A missing output hides that the command failed.
rule: ARTIFACT-10
scenarios: [artifacts/failed-step-without-output]
edits:
  - in: engine/internal/pods
    replace: 'slices.Concat(pod.Status.InitContainerStatuses, mains, sidecars)'
    with: 'slices.Concat(pod.Status.InitContainerStatuses, sidecars, mains)'
