apiVersion: wfconform/v1
kind: Scenario
title: the engine's client reaches the cluster, and resumes a workflow
steps:
  - await: {node: pause, phase: Running}
  - resume: {}
expect:
  phase: Succeeded
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - [{name: pause, template: pause}]
    - name: pause
      suspend: {}
