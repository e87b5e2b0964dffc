# The only step uses up its retries, which must end the workflow.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: doomed
spec:
  entrypoint: all
  templates:
    - name: all
      steps:
        - - {name: only, template: fail}
    - name: fail
      retryStrategy: {limit: 3}
      container:
        image: busybox
        command: [sh, -c, exit 1]
