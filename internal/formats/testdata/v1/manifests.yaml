apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: ${namespace}
data: {workers: "4", greeting: héllo}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: engine, namespace: engine}
spec:
  replicas: 1
  selector:
    matchLabels: {app: engine}
  template:
    metadata:
      labels: {app: engine}
    spec:
      automountServiceAccountToken: true
      containers:
        - name: engine
          image: example.com/engine
          ports: [{containerPort: 8080}]
