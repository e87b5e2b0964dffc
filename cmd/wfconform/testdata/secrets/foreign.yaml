apiVersion: wfconform/v1
kind: Scenario
title: A step prints a Secret of the cluster, and the client refuses to stop it
steps:
  - await: {node: $wf, phase: Running}
  - stop: {}
expect: {phase: Failed}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates:
    - name: main
      container:
        image: busybox
        command: [sh, -c, 'echo "$A $SITE"; until [ -s /tmp/finish ]; do sleep 0.2; done']
        env: [{name: A, valueFrom: {secretKeyRef: {name: installed, key: a}}}]
