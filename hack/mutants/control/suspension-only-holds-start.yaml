fault: "`spec.suspend` holds back only a workflow that has no nodes yet."
rule: CONTROL-01
scenarios: [control/suspend-holds-next-step, control/suspend-holds-next-attempt]
edits:
  - in: engine/internal/core
    replace: halt != nil || !p.Spec.Suspend {
    with: halt != nil || !p.Spec.Suspend || p.Tree.Len() > 0 {
