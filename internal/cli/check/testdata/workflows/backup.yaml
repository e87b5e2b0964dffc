apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata:
  name: backup
spec:
  schedule: "0 3 * * *"
  workflowSpec:
    entrypoint: dump
    templates:
      - name: dump
        container: {image: "postgres:17", command: [pg_dumpall]}
