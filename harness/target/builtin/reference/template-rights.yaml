# What the steps of the scenarios for resource and HTTP templates may do. Other scenarios need none of it.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wfconform-templates
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, create, update, patch, delete]}
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wfconform-templates
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: wfconform-templates}
subjects:
  - {kind: ServiceAccount, name: wfconform-workflow, namespace: "${namespace}"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wfconform-http
  annotations: {wfconform/only-with-store: "true"}
rules:
  # For the value of a header.
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wfconform-http
  annotations: {wfconform/only-with-store: "true"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: wfconform-http}
subjects:
  - {kind: ServiceAccount, name: wfconform-workflow, namespace: "${namespace}"}
