apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: sample}
spec:
  entrypoint: main
  activeDeadlineSeconds: 7200
  parallelism: 2
  onExit: say
  synchronization:
    mutexes: [{name: lock}]
  templates:
    - name: main
      steps:
        - - {name: first, template: say}
        - - {name: each, template: say, withItems: [é, b]}
          - {name: flaky, template: flaky, continueOn: {error: true}}
        - - {name: last, template: say, when: "{{steps.first.outputs.result}} == said"}
    - name: say
      script: {image: busybox, command: [sh], source: echo said}
    - name: flaky
      retryStrategy:
        limit: "2"
        backoff: {duration: 1h}
      container:
        image: busybox
        command: [sh, -c, "[ {{retries}} = 1 ]"]
