# A retried entrypoint has a hook whose first step is itself retried, and has hooks.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: hooked
spec:
  entrypoint: flaky
  hooks:
    running: {template: follow, expression: workflow.status == "Running"}
  templates:
    - name: flaky
      retryStrategy: {limit: 1}
      container:
        image: busybox
        command: [/bin/sh, -c, /bin/sleep 2; exit 100; /never-reached]
    - name: follow
      steps:
        - - name: first
            template: flaky
            hooks:
              running: {template: notify, expression: steps.first.status == "Running"}
              failed: {template: notify, expression: steps.first.status == "Failed"}
              succeeded: {template: notify, expression: steps.first.status == "Succeeded"}
        - - {name: second, template: flaky}
    - name: notify
      container:
        image: busybox
        command: [/bin/sh, -c, exit 0]
