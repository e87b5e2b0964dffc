fault: The container that saves artifacts ends with the others when a pod is told to end.
rule: ARTIFACT-30
scenarios: [artifacts/saved-at-deadline, artifacts/saved-at-stop]
edits:
  - in: engine/world
    replace: 'process.Handle(proc.SIGTERM, proc.Catch)'
    with: 'c.supervised = true; process.PID = 2'
