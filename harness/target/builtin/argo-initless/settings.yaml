# This replaces the data of the base target, so it repeats the executor's environment.
apiVersion: v1
kind: ConfigMap
metadata:
  name: workflow-controller-configmap
  namespace: wfconform-system
data:
  initlessPod: "{enabled: true}"
  executor: |
    env:
      - {name: GOGC, value: "800"}
      - {name: LC_MESSAGES, value: ko_KR.UTF-8}
      # How often a resource template looks at its object. Argo ships with 5s.
      - {name: RESOURCE_STATE_CHECK_INTERVAL, value: "${reactionTime}"}
  # The executor also starts each step's command, which inherits these.
  mainContainer: |
    env:
      - {name: GOGC, value: "800"}
      - {name: LC_MESSAGES, value: ko_KR.UTF-8}
