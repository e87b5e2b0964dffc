apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: typo
spec:
  entrypoint: greet
  templates:
    - name: greet
      container:
        image: busybox
        command: [ecoh, hello]
