
# What your installation asks of every workflow. Switch on `overlay` and the lines that you need.
#overlay:
#  labels:
#    workflows.argoproj.io/controller-instanceid: my-instance
#  spec:
#    serviceAccountName: my-workflows
#    imagePullSecrets: [{name: my-registry}]
#    securityContext: {runAsNonRoot: true, runAsUser: 8737, seccompProfile: {type: RuntimeDefault}}
#  container:
#    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}

# Where the installed controller runs, so that a report can name its image.
#controllerPods: {namespace: my-engine, selector: app=workflow-controller}

# Variables of your shell that the client needs, such as those of your kubeconfig's credential plugin.
#inheritEnv: [MY_LOGIN_*]

# How many workflows the controller runs at once, and how many finished ones it keeps. A run finds such limits by itself.
#limits:
#  parallelism: 10
#  retention: 100

# Failures that you know of, each with the symptoms that it prints. They leave the exit status at 0,
# but each still counts as a defect, and a core scenario that fails is still not conformant.
#knownFailures:
#  - scenario: ttl/retry-outlives-first-ttl
#    symptoms: ['[invariant/kept-while-unfinished] the workflow was deleted while unfinished']
#    reason: The timer of the first failure is not cancelled.
