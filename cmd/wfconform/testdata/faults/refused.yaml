apiVersion: wfconform/v1
kind: Scenario
title: The engine has a setting, and its first write of a pod is refused
features: [faults]
settings: {podNames: v1}
steps:
  - writeFault: {do: serverError, verb: create, of: pods, times: 1}
  - submit: {}
expect:
  phase: Succeeded
  holds:
    - not (pod("a").metadata.name contains "-say-")
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      steps: [[{name: a, template: say}]]
    - name: say
      container: {image: busybox, command: [sh, -c, exit 0]}
