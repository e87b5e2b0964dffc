apiVersion: wfconform/v1
kind: Scenario
title: The engine runs a workflow of one step
expect:
  phase: Succeeded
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
