apiVersion: v1
kind: ConfigMap
metadata:
  name: failed-pod-restart-${namespace}
  namespace: wfconform-system
data:
  failedPodRestart: "{enabled: ${value}}"
