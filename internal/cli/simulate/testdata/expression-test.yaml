apiVersion: wfconform/v1
kind: Scenario
title: Training is retried after it runs out of memory
stubs:
  - {node: train, duration: 3h}
  - {node: train(0), oom: true}
expect:
  phase: Succeeded
  tree: |
    $wf       Retry  Succeeded
      $wf(0)  Pod    Failed     exit=137
      $wf(1)  Pod    Succeeded  exit=0
