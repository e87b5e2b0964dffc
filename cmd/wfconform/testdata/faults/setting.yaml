apiVersion: wfconform/v1
kind: Scenario
title: The engine needs a setting
features: [faults]
settings: {unheardOf: "1"}
steps:
  - finish: {node: $wf}
expect: {phase: Succeeded}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      container:
        image: busybox
        command: [sh, -c, 'until [ -s /tmp/finish ]; do sleep 0.2; done; exit $(cat /tmp/finish)']
