# Argo deletes artifacts from a pod, which runs as the default account unless `artifactGC` names another.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wfconform-artifact-gc
  annotations: {wfconform/only-with-store: "true"}
rules:
  - {apiGroups: [argoproj.io], resources: [workflowartifactgctasks], verbs: [list, watch]}
  - {apiGroups: [argoproj.io], resources: [workflowartifactgctasks/status], verbs: [patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wfconform-artifact-gc
  annotations: {wfconform/only-with-store: "true"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: wfconform-artifact-gc}
subjects:
  - {kind: ServiceAccount, name: default, namespace: "${namespace}"}
  - {kind: ServiceAccount, name: wfconform-workflow, namespace: "${namespace}"}
