apiVersion: wfconform/v1
kind: Scenario
title: The engine is restarted
features: [faults]
steps:
  - await: {event: started($wf)}
  - restartEngine: {}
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
