apiVersion: wfconform/v1
kind: Scenario
title: The workflow is Failed or Error
description: Found by `wfconform explore`.
timeout: 1m0s
expect:
  holds:
    - workflow.status.phase in ["Failed", "Error"]
    - node("$wf").phase in ["Failed", "Error"]
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      dag:
        tasks:
          - {name: a, template: produce}
          - name: b
            dependencies: [a]
            template: pass
    - name: produce
      containerSet:
        containers:
          - name: main
            image: busybox
            command: ['true']
      outputs:
        parameters:
          - name: lost
            valueFrom: {path: /tmp/missing}
    - name: pass
      container:
        image: busybox
        command: ['true']
