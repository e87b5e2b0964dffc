# What the steps of the scenarios for resource and HTTP templates may do. Other scenarios need none of it.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wfconform-templates
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, update, patch, delete]}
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
  # The agent pod takes its requests from a task set, and answers in its status.
  - {apiGroups: [argoproj.io], resources: [workflowtasksets], verbs: [list, watch]}
  - {apiGroups: [argoproj.io], resources: [workflowtasksets/status], verbs: [patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wfconform-http
  annotations: {wfconform/only-with-store: "true"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: wfconform-http}
subjects:
  - {kind: ServiceAccount, name: wfconform-workflow, namespace: "${namespace}"}
---
# The agent pod mounts the account's token from a Secret of this name.
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: wfconform-workflow.service-account-token
  annotations: {kubernetes.io/service-account.name: wfconform-workflow, wfconform/only-with-store: "true"}
