fault: Only a pod that succeeded sets global outputs.
rule: STEPS-14
scenarios: [hooks/exit-handler-reads-global-output]
edits:
  - in: engine/internal/core
    replace: p.Globals.Export(node.Outputs) return problem
    with: |
      if state.Phase == api.Succeeded { p.Globals.Export(node.Outputs) }
      return problem
