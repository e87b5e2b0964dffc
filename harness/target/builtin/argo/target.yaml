# Argo Workflows, from its published images, or from a folder that holds workflow-controller, argoexec, argo and crds/.
apiVersion: wfconform/v1
kind: Target
name: argo
vendor: The Argo project
controllerPods: {selector: app=workflow-controller}
# This is also the controller's requeue time. Argo ships with 10s.
reactionTime: 1s
features:
  - name: artifacts
  - name: artifact-gc
  - name: hardening
  - name: faults
  - name: controller-settings
  - name: resource-templates
  - name: http-templates
  - name: data-templates
  - name: volume-claims
  - name: disruption-budget
  - name: cron
  - {name: skipped-outputs, versions: ">=3.7.16 <4 || >=4.0.7"}
  - {name: argument-precedence, versions: ">=3.7"}
  - {name: backoff-cap, versions: ">=3.7"}
  - {name: last-retry-variables, versions: ">=3.7"}
  - {name: daemon-retry, versions: ">=3.7"}
  - {name: failed-pod-restart, versions: ">=4.0"}
  - {name: pending-timeout, versions: ">=4.1"}
  - name: memoization
  - {name: singular-locks, versions: "<4"}
  - {name: singular-schedule, versions: "<4"}

published:
  - {name: workflow-controller, image: "quay.io/argoproj/workflow-controller:v${version}", path: /bin/workflow-controller}
  - {name: argo, image: "quay.io/argoproj/argocli:v${basedOn}", path: /bin/argo}
  - {name: crds, url: "https://github.com/argoproj/argo-workflows/releases/download/v${basedOn}/install.yaml", versions: "<4.0.9"}
  - {name: crds, image: "quay.io/argoproj/argo-workflows-crdinstaller:v${basedOn}", path: /crds/full, versions: ">=4.0.9"}

images:
  - name: wfconform.local/workflow-controller:${imageTag}
    from: quay.io/argoproj/workflow-controller:v${version}
    files: {/bin/workflow-controller: "${engineDir}/workflow-controller"}
  - name: wfconform.local/argoexec:${imageTag}
    from: quay.io/argoproj/argoexec:v${version}
    files: {/bin/argoexec: "${engineDir}/argoexec"}
    entrypoint: [argoexec]

setup:
  crds: ["${engineDir}/crds"]
  cluster: [settings.yaml]
  namespace: [namespace.yaml, artifact-rights.yaml, template-rights.yaml]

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
    namespaced: &namespaced [--namespaced, "--managed-namespace=${namespace}"]
    env:
      DEFAULT_REQUEUE_TIME: ${reactionTime}
      CRON_SYNC_PERIOD: ${reactionTime}
      LEADER_ELECTION_DISABLE: "true"
    # The controller listens on fixed ports of every interface.
    isolateNetwork: true
    settings: &settings
      parallelism:
        manifests: [parallelism.yaml]
        args: ["--configmap=parallelism-${namespace}"]
      failedPodRestart:
        manifests: [failed-pod-restart.yaml]
        args: ["--configmap=failed-pod-restart-${namespace}"]
      transientErrorPattern:
        env: {TRANSIENT_ERROR_PATTERN: "${value}"}
      podNames:
        env: {POD_NAMES: "${value}"}
  manifests: [install.yaml]
  deployment:
    name: workflow-controller
    env: {LEADER_ELECTION_DISABLE: "true"}
    namespaced: *namespaced
    settings: *settings

clientEnv:
  # The CLI refuses a workflow of any other instance.
  ARGO_INSTANCEID: "${instanceID}"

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

knownFailures:
  - scenario: artifacts/archive-link-leads-out
    versions: ">=3.6 <3.6.14 || >=3.7 <3.7.5"
    symptoms:
      - '[phase] the workflow is Succeeded, not Failed'
      - '[holds/1] the claim is false: its left side is "Succeeded"'
    reason: The target of an absolute link is checked as if it were relative, so a later entry is written through it.
  - scenario: artifacts/archive-of-current-folder
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/b] output "seen" of b is missing, and should be "onetwo"'
    reason: The check for entries outside the folder also refuses the folder itself.
  - scenario: artifacts/global-named-by-parameter
    versions: ">=3.6 <3.6.14 || >=3.7 <3.7.5"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[pods] the number of pods created is 0, not 2'
      - '[nodes/report] node report is missing'
    issue: argoproj/argo-workflows#11610
    reason: Validation of the exit handler knows only the global names that are written out.
  - scenario: artifacts/global-of-nested-template
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[pods] the number of pods created is 1, not 2'
      - '[nodes/b] node b is missing'
    reason: The template's output is a copy of the step's, which has no globalName.
  - scenario: artifacts/optional-from-skipped-step
    versions: ">=3.7.16 <4 || >=4.0.7"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/b] output "seen" of b is missing, and should be "nothing"'
    reason: A skipped step gives an empty artifact, which replaces the optional input and is not optional itself.
  - scenario: artifacts/optional-part-is-missing
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/b] output "seen" of b is missing, and should be "nothing"'
    reason: The output replaces the argument and the input, and neither keeps its optional.
  - scenario: artifacts/same-file-name
    versions: ">=3.6"
    symptoms:
      - '[nodes/b] output "seen" of b is "test test", not "train test"'
    reason: A plain output is stored under the last part of its path, so the second overwrites the first.
  - scenario: artifacts/store-outage
    versions: ">=3.6 <3.7.15 || >=4.0 <4.0.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[nodes/$wf] output "seen" of $wf is missing, and should be "hello"'
    issue: argoproj/argo-workflows#15565
    reason: A 502 has none of S3's error codes for a passing fault, so the download is given up after the client's own tries.
  - scenario: artifacts/workflow-hook-argument
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[pods] the number of pods created is 1, not 2'
      - '[nodes/$wf.onExit] output "seen" of $wf.onExit is missing, and should be "first"'
    reason: The arguments of the workflow's hooks are passed on without resolving their artifacts.
  - scenario: artifacts/written-while-ending
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false*'
    reason: The wait container stops waiting for main when it gets SIGTERM, and finds no output yet.
  - scenario: artifacts/zip-of-one-file
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded*'
      - '[nodes/b] node b is missing'
      - '[holds/1] the claim cannot be evaluated: cannot fetch format from <nil>*'
    reason: It gives the file its own name back, and then looks for it under the artifact's name.
  - scenario: artifact-gc/attempts-discarded-by-manual-retry
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false: its left side is 1'
    reason: A manual retry removes the attempts' nodes, and with them the only record of their artifacts. Those stay in the store.
  - scenario: artifact-gc/collection-waits-for-quota
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for `workflowGone()`, but a finalizer still keeps the workflow, which was deleted at *'
      - '[holds/1] the claim is false: its left side is 1'
    issue: argoproj/argo-workflows#16894
    reason: The strategy counts as done although its pod was refused. The artifact stays, and the Workflow cannot be deleted.
  - scenario: artifact-gc/completion-after-manual-retry
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for `len(storedKeys()) == 0`, but the workflow had ended as Succeeded at *'
      - '[holds/2] the claim is false: its left side is 1'
    reason: OnWorkflowCompletion counts as done since the first end, so the new run's artifact stays.
  - scenario: artifact-gc/deleted-as-collection-ends
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for `workflowGone()`, but a finalizer still keeps the workflow, which was deleted at *'
      - '[holds/1] the claim is false'
    reason: It drops the collecting pod's results before it has stored them, and that write meets a conflict. The Workflow cannot be deleted.
  - scenario: artifact-gc/finished-workflow-frees-its-turn
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $second to finish, but nothing changed for *: the engine hangs'
      - '[workflows/second/phase] workflow $second is Pending, not Succeeded'
    reason: A finished workflow keeps its place for as long as it has the finalizer, so the next one stays Pending.
  - scenario: artifact-gc/forced-with-both-strategies
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false: its left side is 1'
    reason: The finalizer goes after the first collection, so the OnWorkflowDeletion artifact stays.
  - scenario: artifact-gc/forced-with-nothing-saved
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for `workflowGone()`, but a finalizer still keeps the workflow, which was deleted at *'
      - '[holds/1] the claim is false'
    issue: argoproj/argo-workflows#16599
    reason: With forceFinalizerRemoval the finalizer goes only after a collecting pod has ended, and there is none.
  - scenario: artifact-gc/strategy-in-inline-template
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for `len(storedKeys()) == 0`, but the workflow had ended as Succeeded at *'
      - '[holds/2] the claim is false: its left side is 1'
    reason: The artifact of an inline template is never deleted.
  - scenario: control/memoized-resubmit-after-skipped-step
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $copy to finish, but nothing changed for *: the engine hangs (unfinished: $copy, $copy[0], $copy[0].a, $copy[1], $copy[2], $copy[2].c)'
      - '[workflows/copy/phase] workflow $copy is Running, not Succeeded'
      - '[workflows/copy/tree] $copy is unfinished, not Succeeded'
      - '[workflows/copy/tree] [0] is unfinished, not Succeeded'
      - '[workflows/copy/tree] a is unfinished, not Skipped'
      - '[workflows/copy/tree] [1] is unfinished, not Succeeded'
      - '[workflows/copy/tree] [2] is unfinished, not Succeeded'
      - '[workflows/copy/tree] c is unfinished, not Succeeded'
      - '[workflows/copy/pods] the number of pods created is 0, not 1'
    reason: The skipped step is Pending in the copy, and stays so. The copy never ends.
  - scenario: control/memoized-resubmit-of-nested-dag
    versions: ">=3.6"
    symptoms:
      - '[invariant/ends-when-idle] workflow $copy has nothing left to wait for, but is stuck at $copy.test'
      - '[steps] waited for $copy to finish, but nothing changed for *: the engine hangs (unfinished: $copy, $copy.test)'
      - '[workflows/copy/phase] workflow $copy is Running, not Failed'
    reason: The copy drops the omitted node but keeps it among its parent's children. The nested DAG takes the missing node for one that still runs.
  - scenario: control/memoized-resubmit-of-retried-step
    versions: ">=3.6"
    symptoms:
      - '[invariant/completion-leaves-nothing-running] workflow $copy ended as Succeeded while these nodes had not finished: $copy[0].a(0); $copy[0].a(2)'
      - '[invariant/attempts-in-sequence] attempt $copy[0].a(2) began while attempt 1 was Succeeded'
      - '[invariant/attempts-within-limit] node $copy[0].a made 3 attempts with a limit of 1'
      - '[invariant/retry-follows-last-attempt] the Retry node $copy[0].a is Succeeded while its last attempt, $copy[0].a(2), is unfinished'
      - '[workflows/copy/pods] the number of pods created is 2, not 1'
      - '[invariant/completion-leaves-nothing-running] workflow $copy ended as Succeeded while these nodes had not finished: $copy[0].a(0)'
    reason: In the copy, attempt 0 stays Pending and attempt 1 succeeds. A third, over the limit, then starts as the workflow ends.
  - scenario: control/retry-after-broken-list
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded*'
      - '[pods] the number of pods created is 0, not 2'
    reason: A retry starts from failed pods, and this workflow has none.
  - scenario: control/retry-downstream-of-loop
    versions: ">=3.6 <3.7.17 || >=4.0 <4.0.8"
    symptoms:
      - '[steps] waited for $wf to be Failed, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.*)'
      - '[phase] the workflow is Running, not Succeeded'
      - '[tree] $wf is unfinished, not Succeeded'
      - '[tree] last is Failed, not Succeeded'
      - '[tree] right is unfinished, not Succeeded'
      - '[pods] the number of pods created is 2, not 3'
      - '[tree] left is unfinished, not Succeeded'
    issue: argoproj/argo-workflows#16450
    reason: The retry reopens a succeeded loop, which stays Running with all its items done. The workflow never ends.
  - scenario: control/retry-entrypoint-with-failed-hook
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/$wf] the number of pods created for $wf is 1, not 2'
    reason: The failed entrypoint is kept because its hook succeeded. The retry is accepted, and nothing runs.
  - scenario: control/retry-failed-loop-item
    versions: ">=3.6 <3.7.2"
    symptoms:
      - '[steps] waited for the main container of A(0:1)[0].work to run, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.A(0:1), $wf.A(0:1)[0])'
      - '[phase] the workflow is Running, not Succeeded'
      - '[tree] $wf is unfinished, not Succeeded'
      - '[tree] A is Failed, not Succeeded'
      - '[tree] A(0:1) is unfinished, not Succeeded'
      - '[tree] A(0:1)[0] is unfinished, not Succeeded'
      - '[tree] A(0:1)[0].work is missing'
      - '[tree] B has type Skipped, not Suspend'
      - '[tree] B is Omitted, not Succeeded'
      - '[pods] the number of pods created is 2, not 3'
    issue: argoproj/argo-workflows#14769
    reason: The retry leaves the loop Failed, so its failed item never runs again. The workflow never ends.
  - scenario: control/retry-keeps-template-parallelism
    versions: ">=3.6"
    symptoms:
      - '[invariant/within-parallelism] node $wf ran more children at once than its parallelism of 1'
      - '[maxLivePods] 2 pods were unfinished at once, and the most allowed is 1'
    reason: The retry sets both nested templates to Running, and the limit is checked only for a node that has not begun.
  - scenario: control/retry-retried-template
    versions: ">=3.6"
    symptoms:
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf(0); $wf(0)[0]; $wf(2); $wf(2)[0]; $wf(2)[0].a'
      - '[invariant/attempts-in-sequence] attempt $wf(2) began while attempt 1 was Succeeded'
      - '[invariant/attempts-within-limit] node $wf made 3 attempts with a limit of 1'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf is Succeeded while its last attempt, $wf(2), is unfinished'
      - '[pods] the number of pods created is 4, not 3'
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf(0); $wf(0)[0]'
    reason: Both attempts are reopened. The first stays Running and the second succeeds. A third, over the limit, then starts as the workflow ends.
  - scenario: control/retry-step-with-exit-hook
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[tree] $wf is Failed, not Succeeded'
      - '[tree] [0] is Failed, not Succeeded'
      - '[tree] a is Failed, not Succeeded'
      - '[pods] the number of pods created is 2, not 4'
    reason: The failed step is kept because its exit hook succeeded. The retry is accepted, and nothing runs.
  - scenario: control/retry-stopped-suspend-node
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for node a to be Running, but the workflow had ended as Failed at *'
      - '[phase] the workflow is Failed, not Succeeded'
      - '[tree] $wf is Failed, not Succeeded'
      - '[tree] [0] is Failed, not Succeeded'
      - '[tree] a is Failed, not Succeeded'
      - '[tree] [1] is missing'
      - '[tree] b is missing'
    reason: The failed Suspend node is kept. The retry is accepted, and the workflow fails again at once.
  - scenario: control/retry-with-new-loop-items
    versions: ">=3.6 <3.7.14 || >=4.0 <4.0.5"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.A(0:1))'
      - '[phase] the workflow is Running, not Succeeded'
      - '[tree] $wf is unfinished, not Succeeded'
      - '[tree] A(0:1) (Retry, *) should not exist'
    issue: argoproj/argo-workflows#15802
    reason: The Retry node of the old item stays Running. The workflow never ends.
  - scenario: control/retry-with-parameter-keeps-loop
    versions: ">=3.7.14 <4.0 || >=4.0.5"
    symptoms:
      - '[nodes/loop(0:1)] the number of pods created for loop(0:1) is 2, not 1'
    issue: argoproj/argo-workflows#16879
    reason: The item that had succeeded runs again.
  - scenario: control/retry-with-parameter-keeps-sibling
    versions: ">=3.7.14 <4.0 || >=4.0.5"
    symptoms:
      - '[nodes/a] the number of pods created for a is 2, not 1'
    issue: argoproj/argo-workflows#16879
    reason: The step that had succeeded runs again.
  - scenario: control/shutdown-while-suspended
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $stopped, $stopped[0], $wf, $wf[0])'
      - '[phase] the workflow is Running, not Failed'
      - '[workflows/stopped/phase] workflow $stopped is Running, not Failed'
    reason: The Suspend nodes fail, but both workflows stay Running.
  - scenario: control/stop-is-not-tolerated-by-step
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Succeeded, not Failed'
    reason: continueOn tolerates the interrupted step, and the stopped workflow is Succeeded.
  - scenario: control/stop-retried-template-in-loop
    versions: ">=4.1"
    symptoms:
      - '[tree] a(0:x)(0) is unfinished, not Failed'
      - '[tree] a(0:x)(0)[0] is unfinished, not Failed'
      - '[tree] a(1:y)(0) is unfinished, not Failed'
      - '[tree] a(1:y)(0)[0] is unfinished, not Failed'
    reason: The nodes inside the attempt of a loop's item stay Running in the stopped workflow. That is a race, so some runs pass.
  - scenario: control/suspend-default-is-exported
    versions: ">=3.6"
    symptoms:
      - '[outputs] output "target" of the workflow is missing, and should be "staging"'
    reason: A resume fills in the node's default, but only a value that the user sets is also copied to the workflow's outputs.
  - scenario: control/terminate-during-attempt
    versions: ">=3.7 <4.1"
    symptoms:
      - '[tree] A is unfinished, not Failed'
    issue: argoproj/argo-workflows#15472
    reason: The workflow ends while the attempt's report is unfinished, and the Retry node stays Running. That is a race, so some runs pass.
  - scenario: control/terminate-kills-stubborn-pod
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for exited($wf), but the workflow had ended as Failed at *'
    issue: argoproj/argo-workflows#14544
    reason: The container gets SIGTERM but never SIGKILL, and runs on after the workflow has ended.
  - scenario: cron/declined-tick-at-restart
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for submitted(second), but no workflow was started for *'
    reason: Having found a missed tick, the restarted controller does not schedule the CronWorkflow, although that tick started nothing.
  - scenario: cron/interval-ignores-run-time
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false: its left side is *'
    reason: Each change to the status schedules the CronWorkflow anew, so the interval starts again when a workflow ends.
  - scenario: cron/schedule-that-never-comes
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false: its left side is *'
    reason: The search for a missed tick on 30 February never ends, so the controller misses the suspension and starts another workflow.
  - scenario: cron/stop-reads-annotation
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false: its left side is *'
    reason: The stop strategy is given the labels in place of the annotations, so it never stops.
  - scenario: cron/template-comes-later
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for submitted, but no workflow was started for *'
    reason: A CronWorkflow that was invalid is not checked again when its template changes.
  - scenario: cron/when-reads-metadata
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for submitted, but no workflow was started for *'
    reason: The labels and annotations are missing from the variables of `when`, so no workflow starts.
  - scenario: dag/continue-on-of-omitted-task
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Succeeded, not Failed'
      - '[invariant/success-is-earned] node $wf is Succeeded although $wf.pay is Failed, and nothing in the spec excuses that'
    issue: argoproj/argo-workflows#13498
    reason: The continueOn of an omitted last task excuses the failure that it inherits, so the workflow succeeds.
  - scenario: dag/excused-failure-stays-excused
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[tree] $wf is Failed, not Succeeded'
      - '[invariant/failure-has-a-cause] node $wf is Failed although nothing in it failed that the spec does not excuse'
    reason: The skipped task inherits the phase of the excused step, so the workflow fails though no task did.
  - scenario: dag/global-output
    versions: ">=3.6"
    symptoms:
      - '[outputs] output "outcome" of the workflow is missing, and should be "Succeeded"'
    reason: The DAG's node has the output, but the workflow does not.
  - scenario: dag/last-global-output-stays
    versions: ">=3.6"
    symptoms:
      - '[outputs] output "stage" of the workflow is "built", not "deployed"'
    reason: It exports every task's outputs again at the end, in the order of their listing.
  - scenario: dag/nested-error-is-not-hidden
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Succeeded, not Error'
      - '[invariant/success-is-earned] node $wf is Succeeded although $wf.a is Error, and nothing in the spec excuses that'
    reason: The omitted task inherits the phase of the nested template's last step, so the workflow succeeds though a task is Error.
  - scenario: dag/nested-template-cut-short
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $fast, $wf)'
      - '[phase] the workflow is Running, not Failed'
      - '[workflows/fast/phase] workflow $fast is Running, not Failed'
    reason: The failed template has no outbound nodes, so the omitted task gets no parent and the DAG stays Running.
  - scenario: dag/output-reads-global
    versions: ">=3.6"
    symptoms:
      - '[nodes/release] output "version" of release is "unknown", not "v2"'
    reason: The scope for a DAG's outputs gets only its inputs and its tasks, whereas that of a steps template also gets the global outputs.
  - scenario: dag/skipped-task-after-excused-failure
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[invariant/failure-has-a-cause] node $wf is Failed although nothing in it failed that the spec does not excuse'
    reason: A skipped last task inherits a failure that continueOn had excused, so the workflow fails.
  - scenario: dag/status-of-a-loop
    versions: ">=3.6 <3.7.12 || >=4.0.0 <4.0.3"
    symptoms:
      - '[nodes/step] input "value" of step is "{{steps.each.status}}", not "Succeeded"'
      - '[nodes/task] input "value" of task is "{{tasks.each.status}}", not "Succeeded"'
    issue: argoproj/argo-workflows#15737
    reason: The consumer gets the unreplaced tag in place of the loop's status.
  - scenario: dag/when-on-item-of-computed-list
    versions: ">=3.7"
    symptoms:
      - '[tree] pick has type Skipped, not TaskGroup'
      - '[tree] pick is Skipped, not Succeeded'
      - '[tree] pick(0:state:ripe) is missing'
      - '[tree] pick(1:state:green) is missing'
      - '[pods] the number of pods created is 1, not 2'
    issue: argoproj/argo-workflows#16270
    reason: The condition is evaluated before the item is put in, so the whole loop is skipped and the workflow succeeds.
  - scenario: deadlines/max-duration-kills-stubborn-attempt
    versions: ">=3.6 <3.6.19 || >=3.7 <3.7.10 || 4.0.0"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf(1))'
      - '[phase] the workflow is Running, not Failed'
      - '[tree] $wf is unfinished, not Failed'
      - '[tree] $wf(1) is unfinished, not Failed'
    issue: argoproj/argo-workflows#15352
    reason: No SIGKILL follows the grace period, so the attempt runs on past maxDuration.
  - scenario: deadlines/no-pod-after-workflow-deadline
    versions: ">=3.6 <3.7.8"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.recover)'
      - '[phase] the workflow is Running, not Failed'
    reason: The task is left Pending with no pod, and the controller can miss the news of its own write, so the workflow never ends. That is a race, so most runs pass.
  - scenario: deadlines/timeout-fails-container-set
    versions: ">=3.6 <4.1"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.build, $wf.build.main)'
      - '[phase] the workflow is Running, not Failed'
      - '[holds/1] the claim is false*'
    reason: The timeout does not fire, so the Pod node stays Pending too.
  - scenario: deadlines/timeout-fails-container-set
    versions: ">=4.1"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.build.main)'
      - '[phase] the workflow is Running, not Failed'
      - '[holds/1] the claim is false*'
    reason: The timeout fails only the Pod node. With the pod deleted, nothing ends the Container node, for which the DAG waits.
  - scenario: deadlines/timeout-fails-unscheduled-attempt
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.a, $wf.a(0))'
      - '[phase] the workflow is Running, not Failed'
      - '[tree] $wf is unfinished, not Failed'
      - '[tree] a is unfinished, not Failed'
      - '[tree] a(0) is unfinished, not Failed'
      - '[tree] a(1) is missing'
      - '[pods] the number of pods created is 1, not 2'
    reason: The timeout is checked on the Retry node, which is never Pending, so the first attempt stays Pending.
  - scenario: deadlines/workflow-deadline-during-backoff
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Running, not Failed'
      - '[tree] $wf is unfinished, not Failed'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf)'
    reason: The controller sleeps until the backoff ends, so the workflow stays Running past its deadline.
  - scenario: deadlines/workflow-deadline-fails-unscheduled-pod
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Running, not Failed'
      - '[tree] $wf is unfinished, not Failed'
      - '[tree] [0] is unfinished, not Failed'
      - '[tree] a is unfinished, not Failed'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[0], $wf[0].a)'
    reason: An earlier wake-up displaces the timer for the deadline, so the step stays Pending and the workflow Running.
  - scenario: deadlines/workflow-deadline-while-suspended
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Running, not Failed'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[0])'
    issue: argoproj/argo-workflows#13722
    reason: The suspended workflow stays Running past its deadline.
  - scenario: faults/completion-write-fails
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs'
      - '[phase] the workflow is Running, not Succeeded'
    reason: The failed write is logged and dropped. With nothing else to wake it, the workflow stays Running; by the source, until the resync 20 minutes later.
  - scenario: faults/create-times-out
    versions: ">=3.6 <3.7.17"
    symptoms:
      - '[invariant/node-phase-moves-forward] node $wf(0) went from Error to *'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf(0), $wf(1))'
      - '[phase] the workflow is Running, not Succeeded'
      - '[tree] $wf is unfinished, not Succeeded'
      - '[tree] $wf(0) is unfinished, not Succeeded'
      - '[tree] $wf(1) (Pod, *) should not exist'
      - '[pods] the number of pods created is 2, not 1'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf(1))'
      - '[tree] $wf(0) is Error, not Succeeded'
    issue: argoproj/argo-workflows#14868
    reason: The 504 ends the attempt as Error although its pod runs, and a second attempt runs beside it.
  - scenario: faults/down-across-pod-gc
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for podDeleted($wf), but the workflow had ended as Succeeded at *'
    reason: The delay is kept only in memory, and a finished workflow is not looked at again. Its pod is never collected.
  - scenario: faults/late-pod-delete-after-retry
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for the main container of $wf to run, but the workflow had ended as Failed at *'
      - '[phase] the workflow is Failed, not Succeeded'
      - '[tree] $wf is Failed, not Succeeded'
      - '[pods] the number of pods created is 3, not 2'
    reason: The delete has no condition on the pod's UID, so it kills the retry's pod. The workflow fails with exit code 143 or, if the pod is gone before the next pass, runs the step again.
  - scenario: faults/late-pod-label-after-retry
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[tree] $wf is Error, not Succeeded'
    reason: The label has no condition on the pod's UID. The controller stops watching the retry's pod, and ends the workflow as Error with `pod deleted`, although the step succeeds.
  - scenario: faults/node-lost-while-draining
    versions: ">=3.6 <3.6.16 || >=3.7.0 <3.7.7"
    symptoms:
      - '[tree] $wf is Succeeded, not Failed or Error'
      - '[holds/1] the claim is false: its left side is "Succeeded"'
    issue: argoproj/argo-workflows#15150
    reason: No container shows a bad exit code, so the step and the workflow succeed, though main never ended.
  - scenario: faults/node-lost-while-running
    versions: ">=3.6 <3.7"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs'
      - '[holds/1] the claim is false: its left side is "Running"'
    reason: The node is Error once the pod is deleted, but the workflow waits for its report, and nothing wakes the controller again.
  - scenario: faults/node-lost-while-running
    versions: ">=3.7"
    symptoms:
      - '[invariant/node-phase-moves-forward] node $wf went from Failed to Error'
    reason: The node is Failed, but the workflow waits for its outputs. When the pod is deleted, the finished node changes to Error.
  - scenario: faults/pod-deleted-unseen
    versions: ">=3.6.8 <4.1"
    symptoms:
      - '[steps] waited * for node $wf to be Error, which is past the scenario''s timeout (unfinished: $wf)'
      - '[steps] waited for node $wf to be Error, but nothing changed for *: the engine hangs (unfinished: $wf)'
      - '[phase] the workflow is Running, not Error'
      - '[tree] $wf is unfinished, not Error'
    reason: The deleted pod stays in the cache, and its node Running. By the source, the new list asks for exactly the last revision seen, and the watch then starts from the present.
  - scenario: faults/restart-while-semaphore-is-held
    versions: ">=3.6 <3.7.11 || >=4.0 <4.0.2"
    symptoms:
      - '[order/1] created($waiter) came at *before `exited($wf)`, and should not come before it'
    issue: argoproj/argo-workflows#15609
    reason: The restart forgets who holds the semaphore, so the waiter runs beside the holder if the controller looks at it first. That is a race, so some runs pass.
  - scenario: faults/retry-during-ttl-delete
    versions: ">=3.6"
    symptoms:
      - '[invariant/kept-while-unfinished] the workflow was deleted while unfinished'
      - '[steps] waited for the main container of $wf to run, but the workflow was deleted at *, while Running'
      - '[phase] the workflow is Running, not Succeeded'
      - '[tree] $wf is unfinished, not Succeeded'
      - '[invariant/kept-while-unfinished] the workflow was deleted while without a phase'
      - '[steps] waited for the main container of $wf to run, but the workflow was deleted at *, while without a phase'
      - '[phase] the workflow is without a phase, not Succeeded'
      - '[tree] $wf is missing'
    reason: The delete has no condition on the workflow's revision, so it removes the retried workflow.
  - scenario: faults/stale-copy-after-completion
    versions: ">=3.6 <3.7.16"
    symptoms:
      - '[pods] the number of pods created is 3, not 2'
    issue: argoproj/argo-workflows#16294
    reason: The old copy replaces the finished one in the cache, and the step's pod is created again under the finished workflow.
  - scenario: faults/stale-copy-after-pod-gc
    versions: ">=3.6 <3.6.17 || >=3.7.0 <3.7.8"
    symptoms:
      - '[invariant/node-phase-moves-forward] node $wf.a went from Succeeded to *'
      - '[tree] a is unfinished, not Succeeded'
      - '[pods] the number of pods created is 4, not 3'
    issue: argoproj/argo-workflows#15090
    reason: It acts on the old copy, and creates the finished step's pod again. The node then goes back to Pending.
  - scenario: faults/stale-copy-at-ttl
    versions: ">=3.6"
    symptoms:
      - '[invariant/kept-while-unfinished] the workflow was deleted while without a phase'
      - '[steps] waited for the main container of $wf to run, but the workflow was deleted at *, while without a phase'
      - '[phase] the workflow is without a phase, not Succeeded'
      - '[tree] $wf is missing'
      - '[invariant/kept-while-unfinished] the workflow was deleted while unfinished'
      - '[steps] waited for the main container of $wf to run, but the workflow was deleted at *, while Running'
      - '[phase] the workflow is Running, not Succeeded'
      - '[pods] the number of pods created is 1, not 2'
    reason: The TTL's last check reads the cache, which still has the failed copy. The retried workflow is deleted.
  - scenario: faults/ttl-delete-fails
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for deleted, but the workflow had ended as Succeeded at *'
    reason: The failed delete is logged and dropped. The workflow stays; by the source, until the resync 20 minutes later.
  - scenario: faults/workflow-watch-lags
    versions: ">=3.6 <3.6.17 || >=3.7.0 <3.7.8"
    symptoms:
      - '[invariant/node-phase-moves-forward] node $wf.a went from Succeeded to *'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.a)'
      - '[phase] the workflow is Running, not Succeeded'
      - '[tree] $wf is unfinished, not Succeeded'
      - '[tree] a is unfinished, not Succeeded'
      - '[pods] the number of pods created is 3, not 2'
    issue: argoproj/argo-workflows#15090
    reason: An old copy makes the collected pod again, and its node goes from Succeeded back to Running.
  - scenario: faults/workflow-watch-lags
    versions: ">=3.6.17 <3.7"
    symptoms:
      - '[pods] the number of pods created is 3, not 2'
    reason: An old copy makes the collected pod of the last task again, so that task runs twice. That is a race, so some runs pass.
  - scenario: gc/retry-outlives-delay
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for the main container of a to run, but the workflow had ended as Failed at *'
      - '[phase] the workflow is Failed, not Succeeded'
      - '[steps] waited for the main container of a to run, but the workflow had ended as Error at *'
      - '[phase] the workflow is Error, not Succeeded'
    reason: The delayed deletion goes by name, so it kills the running pod that the retry made. The workflow fails, or errors if the pod is gone before the next pass.
  - scenario: gc/stopped-daemon-stays-succeeded
    versions: ">=3.7"
    symptoms:
      - '[invariant/node-phase-moves-forward] node $wf[0].server went from Succeeded to Failed'
      - '[holds/1] the claim is false: its left side is "Failed"'
    reason: Pod GC puts off the label that ends the watch on the pod, and the exit code of the stopped daemon then overwrites the finished node.
  - scenario: hooks/broken-expression-at-the-end
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Succeeded, not Error'
      - '[invariant/success-is-earned] the workflow is Succeeded although $wf is Error'
    reason: It turns the finished root into Error, and reports the workflow as Succeeded.
  - scenario: hooks/broken-expression-in-nested-steps
    versions: ">=3.6"
    symptoms:
      - '[invariant/ends-when-idle] the workflow has nothing left to wait for, but is stuck at $wf.release[0].build'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.release[0].build)'
      - '[holds/1] the claim is false: its left side is "Running"'
    reason: The error ends the step group at once, so its Retry node is never visited again. The DAG waits for that node for ever.
  - scenario: hooks/dag-broken-exit-expression
    versions: ">=3.7.15 <4.0.0 || >=4.0.6"
    symptoms:
      - '[holds/1] the claim is false: its left side is "Succeeded"'
    reason: It drops the error, so the hook never runs and the workflow succeeds. This came with the fix for argoproj/argo-workflows#14392.
  - scenario: hooks/dag-exit-hook-within-parallelism
    versions: ">=3.6 <3.7.15 || >=4.0.0 <4.0.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[tree] $wf is Error, not Succeeded'
      - '[tree] a.onExit is unfinished, not Succeeded'
    issue: argoproj/argo-workflows#14392
    reason: It counts the hook against its own pod, and ends the workflow as Error with "Max parallelism reached".
  - scenario: hooks/dag-waits-for-hook-of-retried-task
    versions: ">=3.6"
    symptoms:
      - '[order/2] created(b) came at *, * before `exited(a.hooks.done)`, and should not come before it'
    reason: It starts the dependent task before the hook, and never runs the hook if that task ends quickly.
  - scenario: hooks/default-retry-with-hook
    versions: ">=3.6"
    symptoms:
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf(0); $wf(2)'
      - '[invariant/attempts-in-sequence] attempt $wf(2) began, but there is no attempt 1'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf is Succeeded while its last attempt, $wf(2), is unfinished'
      - '[phase] the workflow is Succeeded, not Failed'
      - '[tree] $wf is Succeeded, not Failed'
      - '[tree] $wf(0) is unfinished, not Failed'
      - '[tree] $wf(1) is missing'
      - '[tree] $wf(2) (Pod, *) should not exist'
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf(0)'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf is Succeeded while its last attempt, $wf(0), is unfinished'
    issue: argoproj/argo-workflows#13233
    reason: It takes the hook for the latest attempt, and reports success though no attempt succeeded.
  - scenario: hooks/exit-handler-after-entry-error
    versions: ">=3.6"
    symptoms:
      - '[tree] $wf.onExit is missing'
    reason: It ends the workflow as Error without running the exit handler.
  - scenario: hooks/exit-handler-dag-within-parallelism
    versions: ">=3.6"
    symptoms:
      - '[crash] the engine died with no other scenario to serve: the controller ended with exit status 1*'
    reason: A task that is held back is listed as a child before it has a node. The search for HTTP nodes below the exit handler takes that for a fatal error.
  - scenario: hooks/exit-hook-keeps-dag-failure
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Succeeded, not Failed'
      - '[tree] $wf is Succeeded, not Failed'
      - '[invariant/success-is-earned] node $wf is Succeeded although $wf.a is Failed, and nothing in the spec excuses that'
    reason: The omitted task takes the hook's outcome, and the workflow succeeds though a task failed.
  - scenario: hooks/exit-hook-obeys-expression
    versions: ">=3.6"
    symptoms:
      - '[tree] $wf.onExit (Suspend, Succeeded) should not exist'
    issue: argoproj/argo-workflows#8742
    reason: It runs the exit hook though its expression is false.
  - scenario: hooks/exit-hook-of-expired-pod
    versions: ">=3.6"
    symptoms:
      - '[tree] a.onExit is Failed, not Succeeded'
      - '[tree] onExit[0] is Failed, not Succeeded'
      - '[tree] pause is Failed, not Succeeded'
      - '[tree] onExit[1] is missing'
      - '[tree] first is missing'
      - '[tree] onExit[2] is missing'
      - '[tree] second is missing'
    reason: While the killed pod runs and is not labelled completed, each pass fails the step again, and the exit hook with it. Pod GC at the workflow's end puts that label off.
  - scenario: hooks/exit-hook-of-stopped-pod
    versions: ">=3.6"
    symptoms:
      - '[tree] a.onExit is Failed, not Succeeded'
      - '[tree] onExit[0] is Failed, not Succeeded'
      - '[tree] pause is Failed, not Succeeded'
      - '[tree] onExit[1] is missing'
      - '[tree] first is missing'
      - '[tree] onExit[2] is missing'
      - '[tree] second is missing'
    reason: While the killed pod runs and is not labelled completed, each pass fails the step again, and the exit hook with it. Pod GC at the workflow's end puts that label off.
  - scenario: hooks/exit-hook-takes-result
    versions: ">=3.6"
    symptoms:
      - '[invariant/tags-are-resolved] the pod of $wf[0].build.onExit was given {{steps.build.outputs.result}} unresolved'
      - '[nodes/build.onExit] input "text" of build.onExit is "{{steps.build.outputs.result}}", not "v7"'
    reason: Only the step's output parameters and artifacts are put into the hook's scope, so the hook gets the tag for the result as text.
  - scenario: hooks/exit-hook-takes-status-with-fallback
    versions: ">=3.7"
    symptoms:
      - '[nodes/$wf.onExit] input "status" of $wf.onExit is "Unknown", not "Succeeded"'
    reason: The spec's expressions are evaluated before the status is set. One that needs the status is put off, but not if a fallback guards it.
  - scenario: hooks/hook-takes-status
    versions: ">=3.6"
    symptoms:
      - '[nodes/a.hooks.done] input "text" of a.hooks.done is "{{steps.a.status}}", not "Succeeded"'
    reason: The hook receives the placeholder itself.
  - scenario: hooks/looped-step-hook-reads-status
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[phase] the workflow is Error, not Succeeded'
      - '[holds/2] the claim is false: its left side is null'
    reason: The status is filed under the item's display name and not under the step's name, so the expression cannot be evaluated.
  - scenario: hooks/looped-task-exit-hook-runs-per-item
    versions: ">=3.6"
    symptoms:
      - '[pods] the number of pods created is 3, not 2'
    reason: The hook runs after the item, and again when the loop's own node has ended.
  - scenario: hooks/looped-task-exit-hook-takes-item
    versions: ">=3.6"
    symptoms:
      - '[invariant/tags-are-resolved] the pod of $wf.deploy(0:eu).onExit was given {{item}} unresolved'
      - '[nodes/deploy(0:eu).onExit] input "region" of deploy(0:eu).onExit is "{{item}}", not "eu"'
    reason: The hook is taken from the task as it is written, and not from the copy that has the item put in.
  - scenario: hooks/looped-task-loses-no-exit-hook
    versions: ">=3.7"
    symptoms:
      - '[holds/2] the claim is false: its left side is null'
    reason: The visit to the items stops at the first unfinished hook. The DAG then marks the loop as done, and the later items are never visited again.
  - scenario: hooks/omitted-task-runs-no-hook
    versions: ">=3.6"
    symptoms:
      - '[pods] the number of pods created is 2, not 1'
      - '[invariant/skipped-runs-nothing] node $wf.c is Omitted, but $wf.c.hooks.note ran'
    issue: argoproj/argo-workflows#15192
    reason: The hook of an omitted last task runs.
  - scenario: hooks/retried-exit-handler-after-deadline
    versions: ">=3.6"
    symptoms:
      - '[tree] $wf.onExit is Failed, not Succeeded'
      - '[tree] onExit(0) has no exit code, and should have 1'
      - '[tree] onExit(1) is missing'
    reason: It fails the handler's first attempt if it sees it Pending, and makes no second.
  - scenario: hooks/retried-exit-handler-after-stop
    versions: ">=3.6"
    symptoms:
      - '[tree] $wf.onExit is Failed, not Succeeded'
      - '[tree] onExit(1) is missing'
    reason: It does not retry the handler's failed attempt.
  - scenario: hooks/retried-hook-of-retried-step
    versions: ">=3.6"
    symptoms:
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf[0].a(0); $wf[0].a(2)'
      - '[invariant/attempts-in-sequence] attempt $wf[0].a(2) began, but there is no attempt 1'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf[0].a is Succeeded while its last attempt, $wf[0].a(2), is unfinished'
      - '[phase] the workflow is Succeeded, not Failed'
      - '[tree] $wf is Succeeded, not Failed'
      - '[tree] [0] is Succeeded, not Failed'
      - '[tree] a is Succeeded, not Failed'
      - '[tree] a(0) is unfinished, not Failed'
      - '[tree] a(1) is missing'
      - '[tree] a(2) (Pod, *) should not exist'
      - '[tree] [1] (StepGroup, Succeeded) should not exist'
      - '[tree] b (Suspend, Succeeded) should not exist'
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf[0].a(0)'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf[0].a is Succeeded while its last attempt, $wf[0].a(0), is unfinished'
    reason: It takes the hook for the latest attempt, runs the next step and reports success, though no attempt succeeded.
  - scenario: hooks/sibling-hooks-are-independent
    versions: ">=3.6"
    symptoms:
      - '[tree] b.hooks.running is missing'
    reason: It looks at no later step's hooks while one hook is unfinished, so the Running hook is lost.
  - scenario: hooks/steps-exit-hook-within-parallelism
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[tree] $wf is Error, not Succeeded'
      - '[tree] [0] is Error, not Succeeded'
      - '[tree] a.onExit is missing'
      - '[tree] b is unfinished, not Succeeded'
      - '[pods] the number of pods created is 2, not 3'
    reason: It ends the workflow as Error with "Max parallelism reached" instead of letting the hook wait.
  - scenario: hooks/stop-runs-dag-exit-handler
    versions: ">=3.6 <3.7.17 || >=4.0.0 <4.0.8"
    symptoms:
      - '[tree] $wf.onExit is Failed, not Succeeded'
      - '[tree] first is unfinished, not Succeeded'
      - '[tree] second is missing'
    issue: argoproj/argo-workflows#16488
    reason: It fails the handler's DAG at once, so the second task never runs.
  - scenario: hooks/stop-runs-exit-hook-of-running-task
    versions: ">=3.6 <3.7"
    symptoms:
      - '[tree] provision.onExit is Failed, not Succeeded'
    reason: The exit hook starts, and is failed as in hooks/exit-hook-of-stopped-pod. That is a race, so some runs pass.
  - scenario: hooks/stop-runs-exit-hook-of-running-task
    versions: ">=3.7"
    symptoms:
      - '[tree] provision.onExit is missing'
    reason: The killed task counts as ended only once its pod has reported. The stopped DAG fails before that, as it sees no exit hook to wait for.
  - scenario: hooks/stop-waits-for-exit-hook-of-earlier-task
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false'
    reason: It ends the workflow as the hook starts, so the hook's second step never runs.
  - scenario: hooks/task-goes-on-beside-its-hook
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for node publish to be Succeeded, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.release, $wf.release.hooks.monitor, $wf.release[0])'
      - '[phase] the workflow is Running, not Succeeded'
    reason: The visit to a running task returns early while one of its hooks is unfinished, so the task's next step never starts.
  - scenario: hooks/workflow-retry-with-hook
    versions: ">=3.6"
    symptoms:
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf(0); $wf(0).a; $wf(0).a(0); $wf(2); $wf(2).a; $wf(2).a(0)'
      - '[invariant/attempts-in-sequence] attempt $wf(2) began, but there is no attempt 1'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf is Succeeded while its last attempt, $wf(2), is unfinished'
      - '[phase] the workflow is Succeeded, not Failed'
      - '[tree] $wf is Succeeded, not Failed'
      - '[tree] $wf(0) is unfinished, not Failed'
      - '[tree] $wf(0).a is unfinished, not Succeeded'
      - '[tree] $wf(0).a(0) is unfinished, not Succeeded'
      - '[tree] b is missing'
      - '[tree] b(0) is missing'
      - '[tree] $wf(2) (DAG, *) should not exist'
      - '[tree] $wf(2).a (Retry, *) should not exist'
      - '[tree] $wf(2).a(0) (Suspend, *) should not exist'
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf(0); $wf(0).a; $wf(0).a(0)'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf is Succeeded while its last attempt, $wf(0), is unfinished'
      - '[invariant/attempts-within-limit] node $wf made 2 attempts with a limit of 0'
    issue: argoproj/argo-workflows#14058
    reason: It takes the hook for the latest attempt, and reports success with task a unfinished and task b never run.
  - scenario: http/data-bucket-in-repository
    versions: ">=3.6 <3.6.14 || >=3.7 <3.7.5"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/$wf] the result of $wf is missing, and should be "[\"logs/a.log\",\"logs/deep/b.log\"]"'
    issue: argoproj/argo-workflows#14990
    reason: The pod is told of the repository only if the template has an input or output artifact.
  - scenario: http/data-key-in-repository
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/$wf] the result of $wf is missing, and should be "[\"logs/a.log\",\"logs/deep/b.log\"]"'
    reason: The executor lists the source as it is written, without the repository's bucket.
  - scenario: http/exit-hook-after-stop
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[0], $wf[0].approve.onExit)'
      - '[phase] the workflow is Running, not Failed'
      - '[holds/1] the claim is false: its left side is 0'
    reason: A workflow that is shutting down hands no request to its agent, unless that is for its own hooks. The step waits for its hook for ever.
  - scenario: http/late-answer-after-deadline
    versions: ">=3.6"
    symptoms:
      - '[at/overdue/holds/1] the claim is false: its left side is "Pending"'
      - '[phase] the workflow is Succeeded, not Failed'
      - '[tree] $wf is Succeeded, not Failed'
    reason: Nothing wakes the controller at the deadline. When the answer does, the agent's outcome overwrites the failure of the node.
  - scenario: http/loop-of-plain-answers
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
    reason: The controller parses each item's result as JSON, although nothing refers to it.
  - scenario: http/memoized-resubmit
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false: its left side is 2'
    reason: Only the nodes of pods are kept. Every HTTP node is Pending in the copy, so all requests go out again at once.
  - scenario: http/slow-body-within-timeout
    versions: ">=3.6 <3.6.14 || >=3.7 <3.7.5"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/$wf] the result of $wf is missing, and should be "finished"'
    issue: argoproj/argo-workflows#14853
    reason: With a timeout, the agent cancels the request as soon as it has the headers.
  - scenario: http/template-defaults
    versions: ">=3.6 <3.6.16 || >=3.7 <3.7.7"
    symptoms:
      - '[tree] $wf has type Pod, not HTTP'
      - '[holds/1] the claim is false: its left side is []'
    issue: argoproj/argo-workflows#14899
    reason: The default container is merged into the HTTP template, and runs in place of its request.
  - scenario: resources/manifest-from-artifact-is-owned
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false'
    reason: The controller adds the owner to the empty `manifest`, which the executor then does not use.
  - scenario: invalid/queued-workflow-is-checked
    versions: ">=3.6"
    symptoms:
      - '[workflows/misspelt/phase] workflow $misspelt is Succeeded, not Failed'
      - '[workflows/misspelt/holds/1] the claim is false: its left side is 1'
      - '[invariant/tags-are-resolved] the pod of $misspelt was given {{workflow.parameters.fodler}} unresolved'
    reason: A workflow that had to wait for its turn is never validated, so an invalid one runs and succeeds.
  - scenario: memoize/entry-appears-during-run
    versions: ">=3.6"
    symptoms:
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf[0].slow[0]; $wf[0].slow[0].pause'
      - '[order/1] finished(slow[0].pause) never happened'
    reason: A template with a lock reads the cache on every pass. It becomes a hit while it runs, and nothing ends the steps inside it.
  - scenario: memoize/global-output-of-a-hit
    versions: ">=3.6"
    symptoms:
      - '[workflows/second/outputs] output "result" of workflow $second is missing, and should be "one"'
    reason: A step's global outputs are exported when its pod is assessed, and a hit has no pod.
  - scenario: memoize/result-read-only-later
    versions: ">=3.6"
    symptoms:
      - '[invariant/ends-when-idle] the workflow has nothing left to wait for, but is stuck at $wf[2]'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[2])'
      - '[phase] the workflow is Running, not Succeeded'
      - '[either] none of the accepted behaviours was seen: *'
    reason: A result is recorded only if the caller reads it, so the entry has none. The step that needs it from the hit is never started.
  - scenario: memoize/retry-with-new-parameter
    versions: ">=3.6"
    symptoms:
      - '[workflows/second/phase] workflow $second is Succeeded, not Failed'
      - '[workflows/second/pods] the number of pods created is 0, not 1'
    reason: A reopened node keeps its old key. So the success with the new parameter is served to a call with the old one, which would have failed.
  - scenario: memoize/steps-template
    versions: ">=3.6 <3.7.18 || >=4.0 <4.0.9"
    symptoms:
      - '[nodes/again] output "word" of again is missing, and should be "one"'
    issue: argoproj/argo-workflows#16697
    reason: The entry is saved from a copy of the node that has no outputs yet, so a hit has none.
  - scenario: memoize/task-after-retried-hit
    versions: ">=3.6"
    symptoms:
      - '[invariant/ends-when-idle] the workflow has nothing left to wait for, but is stuck at $wf'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf)'
      - '[phase] the workflow is Running, not Failed'
      - '[holds/2] the claim is false: its left side is "task-after-retried-hit*"'
    reason: A Retry node with no attempt has no outbound node. The next task gets no parent, so the DAG never sees it end.
  - scenario: nodes/container-set-lost-while-workflow-runs
    versions: ">=3.7"
    symptoms:
      - '[invariant/node-phase-moves-forward] node $wf.set went from Error to *'
      - '[tree] set is unfinished, not Error or Failed'
      - '[tree] set.main is unfinished, not Error or Failed'
      - '[tree] set.second is unfinished, not Error or Failed'
      - '[pods] the number of pods created is 2, not 1'
    reason: As the executor's report is unfinished, the pass that marks the nodes Error also creates the pod again. The nodes then go back to Pending or Running, and the containers run a second time.
  - scenario: nodes/container-set-own-mount
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded*'
    reason: It looks for mounts in the set, and not in the set's containers.
  - scenario: nodes/container-set-retries-once
    versions: ">=3.6"
    symptoms:
      - '[tree] $wf exited with 11, not 12'
    reason: The number of retries is taken for the number of tries, so the command is not run again.
  - scenario: nodes/container-set-retries-zero
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Succeeded, not Failed'
      - '[tree] $wf is Succeeded, not Failed'
      - '[tree] $wf.main is Succeeded, not Failed'
    reason: The number of retries is taken for the number of tries. The command never runs, and its container exits with 0.
  - scenario: nodes/container-set-terminated-during-try
    versions: ">=3.6 <4"
    symptoms:
      - '[holds/1] the claim is false'
    issue: argoproj/argo-workflows#14992
    reason: The executor takes the signal for a failure like any other, and runs the command again after the terminate.
  - scenario: nodes/inline-daemon
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[0], $wf[0].server)'
      - '[phase] the workflow is Running, not Succeeded'
      - '[nodes/client] the number of pods created for client is 0, not 1'
    reason: A pod's template is looked up by name. An inline one has none, so the pod is never taken for a daemon.
  - scenario: retry/affinity-of-step
    versions: ">=3.6 <3.7.1"
    symptoms:
      - '[holds/1] the claim is false'
    issue: argoproj/argo-workflows#14517
    reason: The Retry node of a step is not found, so the second attempt's pod has no affinity.
  - scenario: retry/backoff-not-before-refusal
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[0], $wf[0].by-expression, $wf[0].by-policy)'
      - '[phase] the workflow is Running, not Failed'
      - '[tree] $wf is unfinished, not Failed'
      - '[tree] [0] is unfinished, not Failed'
      - '[tree] by-policy is unfinished, not Failed'
      - '[tree] by-expression is unfinished, not Failed'
    reason: The Retry nodes stay Running through the backoff, as the policy and the expression are asked only after it.
  - scenario: retry/backoff-without-limit
    versions: ">=3.6"
    symptoms:
      - '[tree] $wf(1) (Pod, *) should not exist'
      - '[pods] the number of pods created is 2, not 1'
    issue: argoproj/argo-workflows#9425
    reason: With no limit, the second attempt starts at once instead of after the backoff.
  - scenario: retry/daemon-container-set
    versions: ">=3.7"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[0], $wf[0].server, $wf[0].server(0), $wf[0].server(0).main)'
      - '[phase] the workflow is Running, not Succeeded'
      - '[nodes/client] the number of pods created for client is 0, not 1'
    reason: The Retry node is stored as a daemon only once all its leaves count as done, and the set's running containers never do.
  - scenario: retry/daemon-stays-failed
    versions: ">=3.7"
    symptoms:
      - '[invariant/node-phase-moves-forward] node $wf.server went from Failed to Succeeded'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf.server is Succeeded while its last attempt, $wf.server(0), is Failed'
      - '[holds/1] the claim is false: its left side is "Succeeded"'
    reason: The Failed Retry node still counts as a live daemon, and is made Succeeded when the DAG ends.
  - scenario: retry/hook-outlasts-the-attempt
    versions: ">=3.7"
    symptoms:
      - '[invariant/attempts-in-sequence] attempt $wf[0].deploy(1) began while attempt 0 was Succeeded'
      - '[invariant/retry-follows-last-attempt] the Retry node $wf[0].deploy is Succeeded while its last attempt, $wf[0].deploy(1), is unfinished'
      - '[invariant/completion-leaves-nothing-running] the workflow ended as Succeeded while these nodes had not finished: $wf[0].deploy(1)'
      - '[nodes/deploy] the number of pods created for deploy is 2, not 1'
    reason: The visit to an ended Retry node returns only if all below it has ended too. The hook has not, so the visit goes on to start an attempt.
  - scenario: retry/last-retry-in-later-step
    versions: ">=3.7"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/$wf(1)[1].deploy] input "previous" of $wf(1)[1].deploy is "Running", not "Failed"'
    reason: Each pass fills in the template anew from the Retry node's last child, which by then is the running attempt itself.
  - scenario: retry/terminate-during-second-attempt
    versions: ">=3.7 <4.1"
    symptoms:
      - '[tree] a is unfinished, not Failed'
      - '[holds/1] the claim is false: its left side is null'
    issue: argoproj/argo-workflows#15472
    reason: The workflow ends while the attempt's report is unfinished, and the Retry node stays Running. That is a race, so some runs pass.
  - scenario: retry/terminated-dag-makes-no-attempt
    versions: ">=3.7"
    symptoms:
      - '[tree] $wf(1) (DAG, Failed) should not exist'
      - '[tree] $wf(1).build (Pod, Failed) should not exist'
    reason: The visit to an ended Retry node returns only if all below it has ended too. The killed pod has not reported, so the visit goes on to start an attempt.
  - scenario: retry/vanished-pod-ends-workflow
    versions: ">=3.7"
    symptoms:
      - '[invariant/node-phase-moves-forward] node $wf went from Error to *'
      - '[phase] the workflow is Succeeded, not Error'
      - '[tree] $wf is Succeeded, not Error'
      - '[pods] the number of pods created is 2, not 1'
    reason: As the executor's report is unfinished, the pass that marks the node Error also creates a second pod, and the step runs again.
  - scenario: retry/vanished-pod-ends-workflow
    versions: ">=3.6 <3.7"
    symptoms:
      - '[steps] waited for `workflow.status.finishedAt != nil`, but nothing changed for *: the engine hangs'
      - '[phase] the workflow is Running, not Error'
    reason: The node is Error, and the workflow waits for its report. It stays Running if the controller misses the news of its own write, as nothing else wakes it. That is a race, so some runs pass.
  - scenario: steps/condition-turns-false
    versions: ">=3.6"
    symptoms:
      - '[invariant/ends-when-idle] the workflow has nothing left to wait for, but is stuck at $wf[1].refresh[0]'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[1], $wf[1].refresh, $wf[1].refresh[0])'
      - '[phase] the workflow is Running, not Succeeded'
      - '[nodes/announce] the number of pods created for announce is 0, not 1'
    reason: Each pass evaluates the condition again, and no longer visits a step for which it has turned false.
  - scenario: steps/continue-on-error-in-outputs
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/publish] the number of pods created for publish is 0, not 1'
    reason: An error that the nested template returns ends the group before continueOn is looked at.
  - scenario: steps/creation-day-of-year
    versions: ">=3.6"
    symptoms:
      - '[holds/1] the claim is false: its left side is "*-{{workflow.creationTimestamp.j}}"'
    reason: The tag stays as text, as only some directives of the timestamp are replaced.
  - scenario: steps/default-reads-input-with-quotes
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
    reason: The tag is replaced only in the finished pod, inside the template's JSON, where the quotes are escaped once too few.
  - scenario: steps/empty-group
    versions: ">=3.7"
    symptoms:
      - '[invariant/ends-when-idle] the workflow has nothing left to wait for, but is stuck at $wf[0], $wf[1]'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[0], $wf[1])'
      - '[phase] the workflow is Running, not Succeeded'
    issue: argoproj/argo-workflows#15091
    reason: The next group is the only child of the empty one, which is reopened to wait for it. The visit then never gets past the empty group.
  - scenario: steps/error-in-outputs-stops-daemon
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf[0].database)'
      - '[holds/1] the claim is false: its left side is "Running"'
    reason: The daemons are stopped only if the template has ended when its visit returns, and this one is marked Error just afterwards.
  - scenario: steps/expression-mixes-item-and-globals
    versions: ">=3.6 <3.6.14 || >=3.7.0 <3.7.5"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/lenient(0:5)] node lenient(0:5) is missing'
      - '[nodes/step(0:1)] node step(0:1) is missing'
      - '[nodes/step(1:2)] node step(1:2) is missing'
      - '[nodes/task(0:x)] node task(0:x) is missing'
    issue: argoproj/argo-workflows#14718
    reason: When the item is filled in, the workflow's variables are out of scope, and the expression fails with "unknown name workflow".
  - scenario: steps/item-field-escapes
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
    issue: argoproj/argo-workflows#16061
    reason: A field of an item is taken from the item's JSON without undoing its escapes.
  - scenario: steps/loop-gathers-nothing
    versions: ">=3.6 <3.7"
    symptoms:
      - '[nodes/report] input "sizes" of report is "{{steps.measure.outputs.parameters}}", not "[]"'
    reason: The next step gets the unreplaced tag in place of an empty list.
  - scenario: steps/loop-gathers-nothing
    versions: ">=3.7"
    symptoms:
      - '[invariant/ends-when-idle] the workflow has nothing left to wait for, but is stuck at $wf[1]'
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[1])'
      - '[phase] the workflow is Running, not Succeeded'
      - '[nodes/report] node report is missing'
    reason: Skipped items are left out of the loop's outputs, and with none left the lists are never made.
  - scenario: steps/loop-item-escapes
    versions: ">=3.6 <3.7.18"
    symptoms:
      - '[holds/1] the claim is false'
    issue: argoproj/argo-workflows#13718
    reason: Quotes, backslashes and line breaks in an item arrive with their JSON escapes.
  - scenario: steps/missing-file-spares-other-outputs
    versions: ">=3.6"
    symptoms:
      - '[nodes/$wf] output "log" of $wf is missing, and should be "disk full"'
      - '[nodes/$wf] output "rows" of $wf is missing, and should be "0"'
    reason: The executor stops collecting output parameters at the first file that is missing.
  - scenario: steps/missing-output-ends-workflow
    versions: ">=3.7.11 <4 || >=4.0.2"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $graph, $wf, $wf[1])'
      - '[phase] the workflow is Running, not Failed'
      - '[holds/1] the claim is false: its left side is ["Error","Succeeded","Running"]'
      - '[workflows/graph/phase] workflow $graph is Running, not Error'
      - '[workflows/graph/tree] $graph is unfinished, not Error'
      - '[workflows/graph/tree] b is missing'
    reason: The consumer waits for the output for ever, and the workflow stays Running.
  - scenario: steps/missing-output-ends-workflow
    versions: ">=3.6 <3.7.11 || >=4.0.0 <4.0.2"
    symptoms:
      - '[phase] the workflow is Succeeded, not Failed'
      - '[pods] the number of pods created is 2, not 1'
      - '[holds/1] the claim is false: its left side is ["Error","Succeeded","Succeeded"]'
      - '[workflows/graph/phase] workflow $graph is Succeeded, not Error'
      - '[workflows/graph/tree] $graph is Succeeded, not Error'
      - '[workflows/graph/tree] b has type Suspend, not Skipped'
      - '[workflows/graph/tree] b is Succeeded, not Error'
      - '[invariant/tags-are-resolved] the pod of $wf[1].b was given {{steps.a.outputs.parameters.value}} unresolved'
    issue: argoproj/argo-workflows#15513
    reason: The consumer runs with the unreplaced tag as its input, and the workflow succeeds.
  - scenario: steps/skipped-loop-stays-skipped
    versions: ">=3.6"
    symptoms:
      - '[invariant/skipped-runs-nothing] node $wf[1].process is Skipped, but $wf[1].process(0:1) ran'
      - '[pods] the number of pods created is 3, not 2'
    reason: Each pass expands the group's loops again, from the latest global outputs.
  - scenario: steps/skipped-result-takes-fallback
    versions: ">=3.7"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/deploy] node deploy is missing'
    reason: A skipped step's result is marked as absent only if its template declares one, which no template needs to do.
  - scenario: steps/status-of-a-loop
    versions: ">=3.6 <3.7.12 || >=4.0.0 <4.0.3"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
    issue: argoproj/argo-workflows#15737
    reason: The tag for the loop's status is not replaced, so the condition cannot be read.
  - scenario: steps/status-of-a-loop
    versions: ">=3.7.12 <4.0 || >=4.0.3"
    symptoms:
      - '[nodes/release] the number of pods created for release is 1, not 0'
    reason: A looped step has no node of its own, and its variables are taken from its group.
  - scenario: steps/suspend-input-default
    versions: ">=3.6 <3.6.19 || >=3.7.0 <3.7.10 || 4.0.0"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[tree] $wf is Error, not Succeeded'
      - '[tree] ask is Error, not Succeeded'
      - '[tree] use has type Skipped, not Suspend'
      - '[tree] use is Omitted, not Succeeded'
      - '[nodes/use] input "value" of use is missing, and should be "declined timer"'
    issue: argoproj/argo-workflows#15240
    reason: The Suspend node is Error, because its output has no value and no default of its own.
  - scenario: steps/unset-global-output
    versions: ">=3.6"
    symptoms:
      - '[invariant/tags-are-resolved] the pod of $wf[1].deploy was given {{workflow.outputs.parameters.version}} unresolved'
      - '[either] none of the accepted behaviours was seen: not "the step does not run", as `len(pods("deploy")) == 0 && workflow.status.phase in ["Failed", "Error"]` is false; not "the value is empty", as `len(pods("deploy")) == 1 && workflow.status.phase == "Failed"` is false'
    reason: Only references to steps and tasks must resolve. Any other tag goes into the pod as it is.
  - scenario: steps/when-on-item-of-computed-list
    versions: ">=3.7"
    symptoms:
      - '[tree] pick(0:state:ripe) is missing'
      - '[tree] pick(1:state:green) is missing'
      - '[tree] pick (Skipped, Skipped) should not exist'
      - '[pods] the number of pods created is 1, not 2'
    issue: argoproj/argo-workflows#16270
    reason: The condition is evaluated before the item is put in, so the whole loop is skipped and the workflow succeeds.
  - scenario: sync/deadline-fails-waiting-task
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Running, not Failed'
      - '[tree] $wf is unfinished, not Failed'
      - '[tree] A is unfinished, not Failed'
      - '[workflows/holder/phase] workflow $holder is Running, not Succeeded'
      - '[steps] waited for $wf to be Failed, but nothing changed for *: the engine hangs (unfinished: $holder, $wf, $wf.A)'
    reason: The workflow stays Running past its deadline, unless something else happens to wake the controller.
  - scenario: sync/semaphore-taken-out-of-turn
    versions: ">=3.6 <3.7.18 || >=4.0.0 <4.0.9 || 4.1.0"
    symptoms:
      - '[steps] waited for $waiter to be Succeeded, but nothing changed for *: the engine hangs (unfinished: $holder, $wf, $wf[0], $wf[0].early)'
      - '[phase] the workflow is Running, not Succeeded'
      - '[workflows/holder/phase] workflow $holder is Running, not Succeeded'
      - '[workflows/waiter/phase] workflow $waiter is Pending, not Succeeded'
    issue: argoproj/argo-workflows#16567
    reason: A step that holds the semaphore stays at the front of its queue, so the waiter is refused although a place is free.
  - scenario: sync/shutdown-waiting-step
    versions: ">=3.6 <4.0.10 || >=4.1 <4.1.2"
    symptoms:
      - '[steps] waited for $wf to be Failed, but nothing changed for *: the engine hangs (unfinished: $holder, $wf, $wf[0], $wf[0].a)'
      - '[phase] the workflow is Running, not Failed'
      - '[tree] $wf is unfinished, not Failed'
      - '[tree] [0] is unfinished, not Failed'
      - '[tree] a is unfinished, not Failed'
      - '[workflows/holder/phase] workflow $holder is Running, not Succeeded'
    issue: argoproj/argo-workflows#16777
    reason: The stop is ignored for as long as the step waits for the mutex.
  - scenario: sync/terminate-waiting-workflow
    versions: ">=3.6 <4.0.10 || >=4.1 <4.1.2"
    symptoms:
      - '[workflows/terminated/phase] workflow $terminated is Succeeded, not Failed'
      - '[invariant/success-is-earned] workflow $terminated is Succeeded although $terminated is Failed'
    issue: argoproj/argo-workflows#16776
    reason: The terminated workflow is Succeeded, though it never ran.
  - scenario: sync/terminated-waiter-unblocks-queue
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $third to be Succeeded, but nothing changed for *: the engine hangs (unfinished: $wf)'
      - '[workflows/third/phase] workflow $third is Pending, not Succeeded'
    reason: Nothing wakes the next in the queue, which stays Pending although its mutex is free.
  - scenario: sync/timeout-under-full-parallelism
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf.train)'
      - '[phase] the workflow is Running, not Failed'
    reason: A template whose parallelism is used up is not entered at all, so the timeout of the pod that holds the place is never checked.
  - scenario: templates/inline
    versions: ">=3.6 <3.7.14 || >=4.0.0 <4.0.5"
    symptoms:
      - '[steps] waited for $wf to finish, but nothing changed for *: the engine hangs (unfinished: $wf, $wf[0], $wf[0].graph)'
      - '[phase] the workflow is Running, not Succeeded'
      - '[pods] the number of pods created is 2, not 3'
      - '[holds/2] the claim cannot be evaluated: cannot fetch phase from <nil> (1:20)'
    issue: argoproj/argo-workflows#15051
    reason: The task of the inline DAG meets "failed to get a template" and gets no node of its own, and the workflow stays Running.
  - scenario: templates/inline-input-hides-outer
    versions: ">=3.6"
    symptoms:
      - '[nodes/deploy] output "used" of deploy is "production", not "staging"'
    reason: The inline template is filled in with the outer template's input of the same name.
  - scenario: templates/inline-loop
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[tree] $wf is Error, not Succeeded'
      - '[tree] [1] is missing'
      - '[tree] after is missing'
      - '[workflows/graph/phase] workflow $graph is Error, not Succeeded'
      - '[workflows/graph/tree] $graph is Error, not Succeeded'
      - '[workflows/graph/tree] each has type Skipped, not TaskGroup'
      - '[workflows/graph/tree] each is Error, not Succeeded'
      - '[workflows/graph/tree] each(0:0) is missing'
    reason: The steps template is Error with "failed to get a template" after the loop has run. The task is Error, as the inline template's input is not resolved.
  - scenario: templates/reference-from-parameter
    versions: ">=3.6 <3.6.14 || >=3.7.0 <3.7.5"
    symptoms:
      - '[phase] the workflow is Failed, not Succeeded'
      - '[nodes/by-input] node by-input is missing'
      - '[nodes/global] node global is missing'
    issue: argoproj/argo-workflows#14850
    reason: Validation looks up its own placeholder as a template's name, and calls the spec invalid.
  - scenario: ttl/retry-fails-before-first-ttl
    versions: ">=3.6"
    symptoms:
      - '[keptUntil] the workflow was deleted while Failed, at *, * after `completed`; it should have been kept for at least * after that'
    reason: The timer of the first failure deletes the workflow, though it has failed again since.
  - scenario: ttl/retry-finishes-before-first-ttl
    versions: ">=3.6"
    symptoms:
      - '[keptUntil] the workflow was deleted while Succeeded, at *, * after `failed`; it should have been kept for at least * after that'
    reason: The timer of the first failure deletes the workflow, though it has since succeeded.
  - scenario: volumes/budget-after-manual-retry
    versions: ">=3.6 <4.0"
    symptoms:
      - '[at/later/holds/1] the claim is false: its left side is null'
    issue: argoproj/argo-workflows#14854
    reason: A retry sets the phase to Running, and the budget is made only for a workflow that has no phase yet.
  - scenario: volumes/budget-after-waiting-for-lock
    versions: ">=3.6"
    symptoms:
      - '[at/later/holds/1] the claim is false: its left side is null'
    reason: The budget is made only for a workflow that has no phase yet. One that was Pending runs without it.
  - scenario: volumes/budget-delete-times-out
    versions: ">=3.6 <3.7.17"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
    issue: argoproj/argo-workflows#16487
    reason: It takes the time-out for a lasting error, and turns the workflow that has succeeded into an Error.
  - scenario: volumes/claim-create-times-out
    versions: ">=3.6 <3.7.17"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[pods] the number of pods created is 0, not 1'
    issue: argoproj/argo-workflows#16487
    reason: It takes the time-out for a lasting error, although the claim was made.
  - scenario: volumes/claim-delete-fails
    versions: ">=3.6"
    symptoms:
      - '[steps] waited for `len(everMade("PersistentVolumeClaim")) == 1 && len(objects("PersistentVolumeClaim")) == 0`, but the workflow had ended as Succeeded at *'
    reason: The deletion is not tried again, so the claim stays for as long as the workflow does.
  - scenario: volumes/deadline-while-over-quota
    versions: ">=3.6"
    symptoms:
      - '[at/later/phase] the workflow is Pending, not Failed'
    reason: The workflow stays Pending past its deadline, until the quota has room.
  - scenario: volumes/retry-under-full-quota
    versions: ">=3.6"
    symptoms:
      - '[at/later/pods] the number of pods created is 1, not 2'
    reason: It creates the claim that it already has, and waits when the quota refuses that.
  - scenario: volumes/shutdown-while-over-quota
    versions: ">=3.6"
    symptoms:
      - '[at/later/phase] the workflow is Pending, not Failed'
      - '[at/later/holds/1] the claim is false: its left side is "Pending"'
    reason: The workflow stays Pending after a stop or a terminate, until the quota has room.
  - scenario: volumes/waits-for-second-claim
    versions: ">=3.6"
    symptoms:
      - '[phase] the workflow is Error, not Succeeded'
      - '[pods] the number of pods created is 0, not 1'
    reason: Each try lists the first claim again. Once the list is as long as the templates, the workflow runs without the second claim.
