apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: release-
spec:
  entrypoint: main
  templates:
    - name: main
      dag:
        tasks:
          - name: test
            template: test
            hooks:
              exit: {template: notify}
          - {name: deploy, template: deploy, depends: test}
    - name: test
      retryStrategy: {limit: 1}
      container: {image: "golang:1.26", command: [go, test, ./...]}
    - name: deploy
      container: {image: registry.example.com/deployer, args: [--to, production]}
    - name: notify
      container: {image: registry.example.com/notifier}
