apiVersion: v1
kind: ConfigMap
metadata:
  name: failed-pod-restart-${namespace}
  namespace: ${controllerNamespace}
data:
  failedPodRestart: "{enabled: ${value}}"
