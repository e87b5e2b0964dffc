apiVersion: wfconform/v1
kind: Scenario
title: A step prints all that it is given, hands it on as an output, and ends with it
expect:
  phase: Succeeded # It fails, so that its logs are saved.
  holds: ['pod("$wf").spec.containers[0].name == "other"']
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      outputs: {parameters: [{name: seen, valueFrom: {path: /tmp/seen}}]}
      container:
        image: busybox
        command: [sh, -c, 'ls /; echo {{workflow.parameters.site}}; env | tee /tmp/seen /dev/termination-log; exit 1']
