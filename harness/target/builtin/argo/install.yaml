# Runs the controller as cluster-admin, so --install refuses this file without --allow-cluster-admin.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: workflow-controller
  namespace: wfconform-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: wfconform-workflow-controller
# Each release wants other rights, and a missing one would pass for a fault of the engine.
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects:
  - {kind: ServiceAccount, name: workflow-controller, namespace: wfconform-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: workflow-controller
  namespace: wfconform-system
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: workflow-controller}
  template:
    metadata:
      labels: {app: workflow-controller}
    spec:
      serviceAccountName: workflow-controller
      securityContext: {runAsNonRoot: true, runAsUser: 65532}
      containers:
        - name: controller
          image: wfconform.local/workflow-controller:${imageTag}
          imagePullPolicy: IfNotPresent
          command:
            - /bin/workflow-controller
            - --executor-image=wfconform.local/argoexec:${imageTag}
            - --executor-image-pull-policy=IfNotPresent
            - --qps=200
            - --burst=400
          env:
            - {name: DEFAULT_REQUEUE_TIME, value: "${reactionTime}"}
            - {name: CRON_SYNC_PERIOD, value: "${reactionTime}"}
            - {name: LEADER_ELECTION_DISABLE, value: "true"}
