fault: A stop with a node selector also shuts the whole workflow down.
rule: CONTROL-09
scenarios: [control/selector-picks-suspend-nodes]
edits:
  - in: engine/internal/action
    replace: return endSuspended(wf.Clone(), options.NodeSelector,
    with: |
      wf, _ = setWhileRunning(wf, "shutdown", api.Stop)
      return endSuspended(wf.Clone(), options.NodeSelector,
