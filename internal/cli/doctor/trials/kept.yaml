apiVersion: wfconform/v1
kind: Scenario
title: four Succeeded workflows and three Failed ones are kept, which is the most that a scenario needs
expect:
  phase: Succeeded
  keptUntil: completed + 2s + reaction
  workflows:
    b: {phase: Succeeded, keptUntil: completed + 2s + reaction}
    c: {phase: Succeeded, keptUntil: completed + 2s + reaction}
    d: {phase: Succeeded, keptUntil: completed + 2s + reaction}
    e: {phase: Failed, keptUntil: completed + 2s + reaction}
    f: {phase: Failed, keptUntil: completed + 2s + reaction}
    g: {phase: Failed, keptUntil: completed + 2s + reaction}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec: {entrypoint: main, templates: [{name: main, suspend: {duration: "0"}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: b}
spec: {entrypoint: main, templates: [{name: main, suspend: {duration: "0"}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: c}
spec: {entrypoint: main, templates: [{name: main, suspend: {duration: "0"}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: d}
spec: {entrypoint: main, templates: [{name: main, suspend: {duration: "0"}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: e}
spec: {entrypoint: absent, templates: [{name: main, suspend: {}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: f}
spec: {entrypoint: absent, templates: [{name: main, suspend: {}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: g}
spec: {entrypoint: absent, templates: [{name: main, suspend: {}}]}
