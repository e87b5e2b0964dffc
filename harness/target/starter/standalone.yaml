# All that wfconform knows about your engine. `wfconform doctor` checks it against your cluster.
# A setting that is switched off has no space after its #. Paths count from this file.
apiVersion: wfconform/v1
kind: Target

# EDIT: what the report calls your engine. The version may be any text.
name: my-engine
version: v0.0.0
# Who makes it.
#vendor: My Company
# EDIT: the line of the API that it should conform to: 3.6, 3.7, 4.0 or 4.1.
line: "4.1"

# How long the engine may take to answer a change. Too short a time fails a sound engine.
# Timed scenarios stretch with it, so 1s is the quickest to test.
reactionTime: 10s

# The folder of your programs, which is ${engineDir} below.
engineDir: .

# EDIT: how a user performs each action. Core scenarios need them all, and are skipped for one that is missing.
# Each command gets KUBECONFIG, and must exit with a status other than 0 when the engine refuses.
actions:
  retry:
    command: ["${engineDir}/my-cli", retry, "${workflow}", -n, "${namespace}"]
    options:
      parameters: [-p, "${value}"]
      nodeSelector: [--node-field-selector, "${value}"]
      restartSuccessful: [--restart-successful]
  resubmit:
    command: ["${engineDir}/my-cli", resubmit, "${workflow}", -n, "${namespace}"]
    options:
      parameters: [-p, "${value}"]
      memoized: [--memoized]
  stop:
    command: ["${engineDir}/my-cli", stop, "${workflow}", -n, "${namespace}"]
    options:
      nodeSelector: [--node-field-selector, "${value}"]
      message: [--message, "${value}"]
  terminate:
    command: ["${engineDir}/my-cli", terminate, "${workflow}", -n, "${namespace}"]
  suspend:
    command: ["${engineDir}/my-cli", suspend, "${workflow}", -n, "${namespace}"]
  resume:
    command: ["${engineDir}/my-cli", resume, "${workflow}", -n, "${namespace}"]
    options:
      nodeSelector: [--node-field-selector, "${value}"]

# Added to the environment of those commands.
#clientEnv:
#  MY_CLI_COLOR: never

# The extended features to claim. A scenario that needs another is unsupported, which is no failure.
#features:
#  - name: backoff-cap

# For --cluster embedded or kind: how to install and start the engine.
# `wfconform manifests` also prints setup.namespace, which is what a namespace that runs workflows needs.
#images:
#  - name: example.test/executor:${imageTag}
#    files: {/bin/executor: "${engineDir}/executor"}
#setup:
#  crds: [crds]
#  namespace: [namespace.yaml]
#start:
#  local:
#    command: ["${engineDir}/controller", "--executor-image=example.test/executor:${imageTag}"]
