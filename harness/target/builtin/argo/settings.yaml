apiVersion: v1
kind: Namespace
metadata:
  name: wfconform-system
---
# The controller needs this to exist. A target that extends this one can apply it again, with data that replaces this.
apiVersion: v1
kind: ConfigMap
metadata:
  name: workflow-controller-configmap
  namespace: wfconform-system
data:
  # Together these halve the processor time that the executor takes to start. The containers that a template declares get neither.
  executor: |
    env:
      # Start-up then ends before the first collection.
      - {name: GOGC, value: "800"}
      # The kubectl inside it unpacks and parses its translations at each start. This language has only seven, all of them help texts.
      - {name: LC_MESSAGES, value: ko_KR.UTF-8}
      # How often a resource template looks at its object. Argo ships with 5s.
      - {name: RESOURCE_STATE_CHECK_INTERVAL, value: "${reactionTime}"}
