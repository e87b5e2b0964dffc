apiVersion: v1
kind: ConfigMap
metadata:
  name: failed-pod-restart-${namespace}
  namespace: ${controllerNamespace}
  annotations: {wfconform/replaces: workflow-controller-configmap, wfconform/document-key: config}
data:
  failedPodRestart: "{enabled: ${value}}"
