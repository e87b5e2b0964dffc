apiVersion: v1
kind: ConfigMap
metadata:
  name: parallelism-${namespace}
  namespace: ${controllerNamespace}
data:
  parallelism: "${value}"
