apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: greet-
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - - name: each
            template: send
            arguments: {parameters: [{name: text, value: "{{item}}"}]}
            withItems: ['say "hello"']
    - name: send
      inputs: {parameters: [{name: text}]}
      container: {image: registry.example.com/mailer, args: ["{{inputs.parameters.text}}"]}
