# The reference engine's controller, inside the cluster.
apiVersion: v1
kind: Namespace
metadata:
  name: wfconform-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: wfconform-engine
  namespace: wfconform-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: wfconform-engine
rules:
  # update replaces a status that cannot be decoded; delete is for the TTL.
  - apiGroups: [argoproj.io]
    resources: [workflows]
    verbs: [get, list, watch, patch, update, delete]
  # Without these, everything but CronWorkflows still runs.
  - apiGroups: [argoproj.io]
    resources: [cronworkflows]
    verbs: [get, list, watch, patch]
  - apiGroups: [argoproj.io]
    resources: [cronworkflows/finalizers]
    verbs: [update]
  - apiGroups: [argoproj.io]
    resources: [workflows]
    verbs: [create]
  # Some clusters ask for this before a pod may block its owner's deletion.
  - apiGroups: [argoproj.io]
    resources: [workflows/finalizers]
    verbs: [update]
  - apiGroups: [argoproj.io]
    resources: [workflowtemplates, clusterworkflowtemplates, workflowtaskresults]
    verbs: [get]
  # patch lets a deleted claim go while the pods that used it are kept.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, create, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [configmaps]
    # create and patch are for the caches of memoized templates.
    verbs: [get, create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: wfconform-engine
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: wfconform-engine
subjects:
  - kind: ServiceAccount
    name: wfconform-engine
    namespace: wfconform-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wfconform-engine-leader
  namespace: wfconform-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [wfconform-engine]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wfconform-engine-leader
  namespace: wfconform-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: wfconform-engine-leader
subjects:
  - kind: ServiceAccount
    name: wfconform-engine
    namespace: wfconform-system
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wfconform-engine
  namespace: wfconform-system
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: wfconform-engine
  template:
    metadata:
      labels:
        app.kubernetes.io/name: wfconform-engine
    spec:
      serviceAccountName: wfconform-engine
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: controller
          image: wfconform.local/engine:${imageTag}
          imagePullPolicy: IfNotPresent
          command: [/bin/wfconform-engine, controller]
          args:
            - --executor-image=wfconform.local/executor:${imageTag}
            - --task-image=wfconform.local/engine:${imageTag}
            - --leader-elect
            - --health-address=:8081
          ports:
            - {name: health, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 1
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 64Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
