apiVersion: wfconform/v1
kind: Scenario
title: A pod whose creation is refused once is created later
features: [faults]
steps:
  - writeFault: {do: throttle, verb: create, of: pods, times: 1, as: refusal}
  - submit: {}
  - await: {event: fired(refusal)}
expect: {phase: Succeeded, pods: 1}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      container:
        image: busybox
        command: [sh, -c, exit 0]
