fault: The claims and the budget are deleted when the entrypoint ends.
rule: VOLUME-04
scenarios: [volumes/exit-handler-reads-claim, volumes/exit-handler-after-stop, volumes/hook-outlasts-entrypoint, volumes/budget-lasts-through-exit-handler]
edits:
  - in: engine/internal/core
    replace: |-
      if len(p.Spec.VolumeClaimTemplates) == 0 && p.Spec.PodDisruptionBudget == nil {
    with: |-
      if p.Tree.Named(p.wf.Name).Finished() { early := p.Spec.Provisions; early.VolumeClaimGC.Strategy = api.OnWorkflowCompletion; p.keeper().Release(early); return true }; if len(p.Spec.VolumeClaimTemplates) == 0 && p.Spec.PodDisruptionBudget == nil {
