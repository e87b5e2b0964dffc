apiVersion: wfconform/v1
kind: Scenario
title: four workflows run at once, which is the most that a scenario needs
timeout: 5s
expect:
  phase: Running
  workflows:
    b: {phase: Running}
    c: {phase: Running}
    d: {phase: Running}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec: {entrypoint: main, templates: [{name: main, suspend: {}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: b}
spec: {entrypoint: main, templates: [{name: main, suspend: {}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: c}
spec: {entrypoint: main, templates: [{name: main, suspend: {}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: d}
spec: {entrypoint: main, templates: [{name: main, suspend: {}}]}
