# The reference engine, which ships with wfconform.
apiVersion: wfconform/v1
kind: Target
name: reference
vendor: The wfconform project
version: ${suiteVersion}
line: "4.1"
reactionTime: 1s
features:
  - name: artifacts
  - name: artifact-gc
  - name: hardening
  - name: faults
  - name: failed-pod-restart
  - name: controller-settings
  - name: resource-templates
  - name: http-templates
  - name: data-templates
  - name: volume-claims
  - name: disruption-budget
  - name: cron
  - name: argument-precedence
  - name: backoff-cap
  - name: daemon-retry
  - name: last-retry-variables
  - name: memoization
  - name: pending-timeout
  - name: singular-locks
  - name: singular-schedule
  - name: skipped-outputs

images:
  - name: wfconform.local/engine:${imageTag}
    files: {/bin/wfconform-engine: "${bin}/wfconform-engine"}
  - name: wfconform.local/executor:${imageTag}
    files: {/bin/wfconform-executor: "${bin}/wfconform-executor"}

setup:
  crds: [crds.yaml]
  namespace: [namespace.yaml, template-rights.yaml]

start:
  local:
    command: ["${bin}/wfconform-engine", controller, --executor-image, "wfconform.local/executor:${imageTag}", --task-image, "wfconform.local/engine:${imageTag}"]
    namespaced: &namespaced ["--namespace=${namespace}"]
    settings: &settings
      parallelism:
        args: ["--parallelism=${value}"]
      failedPodRestart:
        args: ["--failed-pod-restart=${value}"]
      transientErrorPattern:
        args: ["--transient-error-pattern=${value}"]
      podNames:
        args: ["--pod-names=${value}"]
  manifests: [install.yaml]
  deployment:
    name: wfconform-engine
    args: [--leader-elect=false]
    namespaced: *namespaced
    settings: *settings

actions:
  retry:
    command: ["${bin}/wfconform-engine", retry, "${workflow}", -n, "${namespace}"]
    options:
      parameters: [-p, "${value}"]
      nodeSelector: [--node-field-selector, "${value}"]
      restartSuccessful: [--restart-successful]
  resubmit:
    command: ["${bin}/wfconform-engine", resubmit, "${workflow}", -n, "${namespace}"]
    options:
      parameters: [-p, "${value}"]
      memoized: [--memoized]
  stop:
    command: ["${bin}/wfconform-engine", stop, "${workflow}", -n, "${namespace}"]
    options:
      nodeSelector: [--node-field-selector, "${value}"]
      message: [--message, "${value}"]
  terminate:
    command: ["${bin}/wfconform-engine", terminate, "${workflow}", -n, "${namespace}"]
  suspend:
    command: ["${bin}/wfconform-engine", suspend, "${workflow}", -n, "${namespace}"]
  resume:
    command: ["${bin}/wfconform-engine", resume, "${workflow}", -n, "${namespace}"]
    options:
      nodeSelector: [--node-field-selector, "${value}"]

overlay:
  spec:
    serviceAccountName: wfconform-workflow
  container:
    imagePullPolicy: IfNotPresent
