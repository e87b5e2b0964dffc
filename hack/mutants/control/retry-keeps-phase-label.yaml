fault: While a retried workflow runs, its phase label still says how it ended before.
rule: CONTROL-12
scenarios: [control/retry-keeps-succeeded-steps]
edits:
  - in: engine/internal/core
    replace: metav1.SetMetaDataLabel(&wf.ObjectMeta, api.LabelPhase, string(phase))
    with: if phase.Finished() || !api.Phase(wf.Labels[api.LabelPhase]).Finished() { metav1.SetMetaDataLabel(&wf.ObjectMeta, api.LabelPhase, string(phase)) }
