# A failure is kept for 30 seconds, and a successful run takes two minutes.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: expiring
spec:
  entrypoint: both
  ttlStrategy: {secondsAfterFailure: 30}
  arguments:
    parameters: [{name: fail, value: "true"}]
  templates:
    - name: both
      dag:
        tasks:
          - {name: gate, template: gate}
          - {name: long, template: long, depends: gate}
    - name: gate
      script:
        image: busybox
        command: [sh, -e]
        source: |
          if [ "{{workflow.parameters.fail}}" == true ]; then exit 1; fi
    - name: long
      container:
        image: busybox
        command: [sleep, "120"]
