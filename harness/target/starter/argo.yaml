# All that wfconform knows about your engine. `wfconform doctor` checks it against your cluster.
# A setting that is switched off has no space after its #. Paths count from this file.
apiVersion: wfconform/v1
kind: Target

# Argo's features, known failures, client commands and service account apply, and this file adds to them.
extends: argo

# EDIT: what the report calls your engine. The version may be any text.
name: my-engine
version: v0.0.0
# Who makes it.
#vendor: My Company
# EDIT: the Argo release that it comes from, which decides its line, the features claimed and the failures known.
basedOn: v4.1.2

# How long the engine may take to answer a change: the longer of the controller's DEFAULT_REQUEUE_TIME and CRON_SYNC_PERIOD.
# Too short a time fails a sound engine. Timed scenarios stretch with it, so a controller set to 1s is tested much sooner.
reactionTime: 10s

# The folder that holds your build of the `argo` CLI, which retries, stops and resumes workflows.
# For --cluster embedded or kind it also holds workflow-controller, argoexec and crds/.
# Take this line out to test images: Argo's published ones, or those of a chart in `start.helm`.
engineDir: .

# Extended features to claim besides Argo's. `features: []` claims none.
#features:
#  - name: backoff-cap
