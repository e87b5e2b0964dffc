fault: Artifacts are collected as soon as the pod is told to end.
rule: ARTIFACT-40
scenarios: [artifacts/written-while-ending]
edits:
  - in: engine/world
    replace: 'main.kernel != nil || main.waiting() && !p.stopping;'
    with: '(main.kernel != nil || main.waiting()) && !p.stopping;'
