apiVersion: wfconform/v1
kind: Scenario
title: A step that is retried by hand succeeds — réessayé 😀
description: |
  The first attempt fails.
  The second is given another parameter.
rules: [TTL-05]
upstream: [argoproj/argo-workflows#12636]
labels: [sample]
scaled: [secondsAfterSuccess]
timeout: 90s
steps:
  - finish: {node: a, exit: 1, container: main}
  - await: {phase: Failed, as: failed}
  - retry: {parameters: {word: again}, as: retried}
  - await: {node: a, phase: Running}
  - wait: {until: retried + 1s}
  - finish: {node: a, exit: 0}
premise:
  - retried < failed + 1m
expect:
  phase: Succeeded
  tree: |
    $wf  DAG  Succeeded
      a  Pod  Succeeded  exit=0
  nodes:
    a: {pods: 2, inputs: {word: again}}
  pods: 2
  maxLivePods: 1
  order: [submitted < retried < completed]
  timing: [completed <= exited(a) + 2*reaction]
  keptUntil: completed + 2s
  deletedBy: completed + 2s + 2*reaction
  holds: [workflow.spec.parallelism == 2]
  either: {kept: podExists("a"), gone: '!podExists("a")'}
  at:
    failed: {phase: Failed}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {size: "1.10"}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: sample}
spec:
  entrypoint: main
  parallelism: 2
  ttlStrategy: {secondsAfterSuccess: 2}
  arguments:
    parameters: [{name: word, value: first}]
  templates:
    - name: main
      dag:
        failFast: false
        tasks:
          - name: a
            template: held
            arguments:
              parameters: [{name: word, value: "{{workflow.parameters.word}}"}]
    - name: held
      inputs:
        parameters: [{name: word}]
      container:
        image: busybox
        securityContext: {runAsUser: 0}
        command: [sh, -c, 'until [ -s /tmp/finish ]; do sleep 0.2; done; exit $(cat /tmp/finish)']
