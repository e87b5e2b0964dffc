fault: A step group goes on waiting for a step that has used up its retries.
rule: STEPS-02
edits:
  - in: engine/core
    replace: done, err := p.runHooks(stepSubject(f, plan.instance, node))
    with: |
      done, err := p.runHooks(stepSubject(f, plan.instance, node))
      done = done && !(node.Type == api.NodeRetry && node.Phase.Unsuccessful())
