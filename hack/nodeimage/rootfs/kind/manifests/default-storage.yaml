# Claims are bound to folders of a node, by the provisioner that is built into Kubernetes.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: standard
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: kubernetes.io/host-path
---
# That provisioner names no node, so pods on two nodes would see two folders for one claim.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: volumes-on-first-node
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [persistentvolumes]}
  matchConditions:
    - {name: on-no-node, expression: has(object.spec.hostPath) && !has(object.spec.nodeAffinity)}
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          [JSONPatch{op: "add", path: "/spec/nodeAffinity", value: {"required": {"nodeSelectorTerms":
          [{"matchExpressions": [{"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}]}]}}}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: volumes-on-first-node
spec:
  policyName: volumes-on-first-node
