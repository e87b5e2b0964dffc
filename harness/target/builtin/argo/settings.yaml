apiVersion: v1
kind: Namespace
metadata:
  name: wfconform-system
---
# The controller needs this to exist. A target that extends this one can apply it again, with data.
apiVersion: v1
kind: ConfigMap
metadata:
  name: workflow-controller-configmap
  namespace: wfconform-system
