apiVersion: v1
kind: ConfigMap
metadata:
  name: parallelism-${namespace}
  namespace: wfconform-system
data:
  parallelism: "${value}"
