apiVersion: wfconform/v1
kind: Scenario
title: The engine has a long time in which to die
features: [faults]
steps:
  - watchFault: {do: delay, of: pods, by: 1ms}
  - wait: {until: started($wf) + 10m}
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
