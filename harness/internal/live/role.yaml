# All that `wfconform run --cluster existing` needs, in one namespace.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: wfconform
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wfconform
rules:
  # update and patch are for the engine's client, which performs user actions.
  - apiGroups: [argoproj.io]
    resources: [workflows]
    verbs: [create, get, list, watch, update, patch, delete]
  - apiGroups: [argoproj.io]
    resources: [workflowtemplates, cronworkflows]
    verbs: [create, get, list, watch, patch, delete]
  # A ConfigMap is also the heartbeat by which `wfconform clean` knows that a run is going.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create, get, list, watch, patch, delete]
  # Scenarios watch the claims and budgets that the engine makes. One makes a claim itself.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [create, list, watch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch, delete]
  # One scenario runs a step under an account that has no rights.
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [create, delete]
  # A manual retry deletes the pods of failed steps.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, delete]
  # Held steps are ended by exec.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [create, get]
  - apiGroups: [""]
    resources: [pods/eviction]
    verbs: [create]
  # Logs are kept with each failure.
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wfconform
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: wfconform}
subjects:
  - {kind: ServiceAccount, name: wfconform}
