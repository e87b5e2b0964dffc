apiVersion: v1
kind: ConfigMap
metadata:
  name: parallelism-${namespace}
  namespace: ${controllerNamespace}
  annotations: {wfconform/replaces: workflow-controller-configmap, wfconform/document-key: config}
data:
  parallelism: "${value}"
