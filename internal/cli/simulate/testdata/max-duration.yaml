# The second attempt is cut short by maxDuration, long before the workflow's deadline.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: slow
spec:
  entrypoint: work
  activeDeadlineSeconds: 3600
  templates:
    - name: work
      container:
        image: busybox
        command: [sh, -c, sleep 120; exit 10]
      retryStrategy:
        limit: 2
        backoff: {duration: 10s, factor: 2, maxDuration: 3m}
