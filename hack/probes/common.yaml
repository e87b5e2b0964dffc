# What a probe can use without defining it. It gets only those that it names.
templates:
  - {name: ok, suspend: {duration: "0"}}
  - {name: say, suspend: {duration: "0"}, inputs: {parameters: [{name: text}]}}
  - name: emit
    container: {image: busybox, command: [sh, -c, "echo 7; echo P > /tmp/p"]}
    outputs: {parameters: [{name: p, valueFrom: {path: /tmp/p}}]}
  - name: export
    container: {image: busybox, command: [sh, -c, "echo G > /tmp/g"]}
    outputs: {parameters: [{name: o, globalName: g, valueFrom: {path: /tmp/g}}]}
objects:
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, labels: {workflows.argoproj.io/configmap-type: Parameter}}
    data: {colour: red}
  - apiVersion: argoproj.io/v1alpha1
    kind: WorkflowTemplate
    metadata: {name: library}
    spec:
      entrypoint: fixed
      arguments: {parameters: [{name: shade, value: light}]}
      templates:
        - {name: fixed, suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: fixed}]}}
        - {name: reads-parameter, suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{workflow.parameters.shade}}"}]}}
  - apiVersion: argoproj.io/v1alpha1
    kind: WorkflowTemplate
    metadata: {name: notices}
    spec:
      templates:
        - {name: failures, suspend: {duration: "0"}, inputs: {parameters: [{name: text, value: "{{workflow.failures}}"}]}}
