# Argo Workflows, from a folder that holds workflow-controller, argoexec, argo and crds/.
apiVersion: wfconform/v1
kind: Target
name: argo
# This is also the controller's requeue time. Argo ships with 10s.
reactionTime: 1s
features:
  - name: hardening
  - name: controller-settings

knownFailures:
  - scenario: ttl/retry-finishes-before-first-ttl
    versions: ">=3.6"
    breaks: [keptUntil]
    reason: The timer of the first failure deletes the workflow, though it has since succeeded.

images:
  - name: wfconform.local/workflow-controller:${imageTag}
    files: {/bin/workflow-controller: "${engineDir}/workflow-controller"}
  - name: wfconform.local/argoexec:${imageTag}
    files: {/bin/argoexec: "${engineDir}/argoexec"}
    entrypoint: [argoexec]

setup:
  crds: ["${engineDir}/crds"]
  cluster: [settings.yaml]
  namespace: [namespace.yaml]

start:
  local:
    command:
      - ${engineDir}/workflow-controller
      - --namespace=wfconform-system
      - --executor-image=wfconform.local/argoexec:${imageTag}
      - --executor-image-pull-policy=IfNotPresent
      # At its default of 20 requests a second, dozens of scenarios would slow each other down.
      - --qps=200
      - --burst=400
    env:
      DEFAULT_REQUEUE_TIME: ${reactionTime}
      LEADER_ELECTION_DISABLE: "true"
    # The controller listens on fixed ports of every interface.
    isolateNetwork: true
    settings:
      parallelism:
        manifests: [parallelism.yaml]
        args: [--configmap=parallelism]
      failedPodRestart:
        manifests: [failed-pod-restart.yaml]
        args: [--configmap=failed-pod-restart]
      transientErrorPattern:
        env: {TRANSIENT_ERROR_PATTERN: "${value}"}
      podNames:
        env: {POD_NAMES: "${value}"}
  manifests: [install.yaml]

# With a server set, the CLI would go there instead of to the cluster under test.
clientEnv:
  ARGO_SERVER: ""
  ARGO_TOKEN: ""

actions:
  retry:
    command: ["${engineDir}/argo", retry, "${workflow}", -n, "${namespace}"]
    options:
      parameters: [-p, "${value}"]
      nodeSelector: [--node-field-selector, "${value}"]
      restartSuccessful: [--restart-successful]
  resubmit:
    command: ["${engineDir}/argo", resubmit, "${workflow}", -n, "${namespace}"]
    options:
      parameters: [-p, "${value}"]
      memoized: [--memoized]
  stop:
    command: ["${engineDir}/argo", stop, "${workflow}", -n, "${namespace}"]
    options:
      nodeSelector: [--node-field-selector, "${value}"]
      message: [--message, "${value}"]
  terminate:
    command: ["${engineDir}/argo", terminate, "${workflow}", -n, "${namespace}"]
  suspend:
    command: ["${engineDir}/argo", suspend, "${workflow}", -n, "${namespace}"]
  resume:
    command: ["${engineDir}/argo", resume, "${workflow}", -n, "${namespace}"]
    options:
      nodeSelector: [--node-field-selector, "${value}"]

overlay:
  spec:
    serviceAccountName: wfconform-workflow
  container:
    imagePullPolicy: IfNotPresent
