# What each namespace needs: the account that workflow pods run as. The executor uses it to report outputs.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: wfconform-workflow
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wfconform-workflow
rules:
  - apiGroups: [argoproj.io]
    resources: [workflowtaskresults]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wfconform-workflow
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: wfconform-workflow
subjects:
  - kind: ServiceAccount
    name: wfconform-workflow
    namespace: "${namespace}"
