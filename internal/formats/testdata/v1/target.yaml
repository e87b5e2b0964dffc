apiVersion: wfconform/v1
kind: Target
extends: reference
name: échantillon
version: "3.10"
basedOn: v3.6.12
engineDir: /opt/engine
reactionTime: 2s
features:
  - {name: backoff-cap, versions: ">=3.7"}
knownFailures:
  - {scenario: sample/fails, breaks: [phase], versions: "<4", issue: "https://example.com/1", reason: The scenario is wrong}
images:
  - name: example.com/engine:${imageTag}
    files: {/bin/engine: "${engineDir}/engine"}
    entrypoint: [/bin/engine]
setup:
  crds: ["${engineDir}/crds"]
  cluster: [manifests.yaml]
  namespace: []
start:
  local:
    command: ["${engineDir}/engine", --workers, "4"]
    env: {REQUEUE: "${reactionTime}"}
    isolateNetwork: true
    settings:
      parallelism:
        args: ["--parallelism=${value}"]
        env: {LIMITED: "true"}
        manifests: [manifests.yaml]
  manifests: [manifests.yaml]
actions:
  stop:
    command: ["${engineDir}/client", stop, "${workflow}"]
    options:
      message: [--message, "${value}"]
clientEnv: {INSTANCE: sample}
overlay:
  labels: {instance: sample}
  annotations: {note: "1.10"}
  spec:
    priority: 3
    securityContext: {runAsUser: 1000, runAsNonRoot: true}
  container:
    securityContext: {readOnlyRootFilesystem: false}
limits: {parallelism: 4, retention: 2}
