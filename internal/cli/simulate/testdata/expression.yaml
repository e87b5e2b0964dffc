# A bug in the program exits 1 and is not worth a retry. A kill is.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: choosy
spec:
  entrypoint: train
  templates:
    - name: train
      retryStrategy:
        limit: 2
        expression: >-
          lastRetry.status == "Error" or
          (lastRetry.status == "Failed" and asInt(lastRetry.exitCode) not in [-1,0,1])
      container:
        image: python
        command: [python, train.py]
