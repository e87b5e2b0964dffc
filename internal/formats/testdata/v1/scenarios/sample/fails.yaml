apiVersion: wfconform/v1
kind: Scenario
title: A wrong expectation puts a failure into the report
expect:
  phase: Succeeded
  message: an advisory finding
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      container:
        image: busybox
        command: [sh, -c, echo out; exit 3]
