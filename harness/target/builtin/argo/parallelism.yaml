apiVersion: v1
kind: ConfigMap
metadata:
  name: parallelism
  namespace: wfconform-system
data:
  parallelism: "${value}"
