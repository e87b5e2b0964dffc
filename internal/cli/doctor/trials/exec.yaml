apiVersion: wfconform/v1
kind: Scenario
title: held steps can be ended by exec, and the engine answers within its reaction time
steps:
  - finish: {node: a, exit: 0}
  - finish: {node: b, exit: 0}
expect:
  phase: Succeeded
  # The start, and two samples of a reaction, as an engine that works in rounds may be quick once by chance.
  timing:
    - began(a) <= submitted + reaction
    - finished(a) <= ended(a)
    - finished(b) <= ended(b)
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - [{name: a, template: held}]
        - [{name: b, template: held}]
    - name: held
      container:
        image: busybox
        command: [sh, -c, 'until [ -s /tmp/finish ]; do sleep 0.2; done; exit $(cat /tmp/finish)']
