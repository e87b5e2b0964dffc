apiVersion: wfconform/v1
kind: Scenario
title: A step prints a Secret, and hands it on as an output
expect:
  phase: Failed # It succeeds, so that its logs are saved.
  nodes:
    $wf: {outputs: {seen: PLANTED-in-data}}
---
apiVersion: v1
kind: Secret
metadata: {name: own}
data: {a: UExBTlRFRC1pbi1kYXRh}
stringData: {b: PLANTED-in-string-data}
---
apiVersion: v1
kind: Secret
metadata: {name: pull}
type: kubernetes.io/dockerconfigjson
stringData:
  .dockerconfigjson: '{"auths": {"registry.test": {"username": "u", "password": "PLANTED-in-pull-secret"}}}'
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
        command: [sh, -c, 'printf %s "$A" > /tmp/seen; echo "pod says $A $B PLANTED-in-pull-secret"']
        env:
          - {name: A, valueFrom: {secretKeyRef: {name: own, key: a}}}
          - {name: B, valueFrom: {secretKeyRef: {name: own, key: b}}}
