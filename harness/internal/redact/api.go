package redact

import (
	"regexp"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// terms are the values to which the API, the judge or a history gives a meaning. They are never hidden.
const terms = `true false True False Pending Running Succeeded Failed Error Skipped Omitted Completed Unknown
	Workflow Pod Container Steps StepGroup DAG TaskGroup Retry Suspend HTTP Plugin Stop Terminate
	CronWorkflow Active Stopped SpecError SubmissionError
	PodScheduled PodInitializing ContainerCreating StartError OOMKilled Evicted v1 ` + schema.WorkflowAPI + " " +
	replay.MainContainer + " " + replay.UnpullableImage + " " + replay.ReleaseFile + " " + replay.NowhereLabel + " " +
	replay.Prefix + "workflow " + replay.Prefix + "completed " + replay.Prefix + "node-name " + replay.Prefix + "component agent"

// joiningWords are those that an engine adds when it makes one name of others.
const joiningWords = "namespaced cluster local Mutex ConfigMap onExit hooks"

// usualWords are Kubernetes' defaults and the like, without which a history or a log is hard to read.
const usualWords = `init wait info warn warning debug level msg ClusterFirst File TCP BestEffort Burstable Guaranteed Exists NoExecute
	default-scheduler PreemptLowerPriority /dev/termination-log kube-root-ca.crt /var/run/secrets/kubernetes.io/serviceaccount
	metadata.name metadata.namespace metadata.uid node.kubernetes.io/not-ready node.kubernetes.io/unreachable
	OnPodCompletion OnPodSuccess OnWorkflowCompletion OnWorkflowSuccess usr bin sbin bash var lib tmp etc ssl certs certificates
	pvc PVC token ca.crt http https github com localhost canary flag unexpected artgc wfcomp wfdel`

// remedyWords are the settings and kinds that our own remedies name, and that an installation has too.
const remedyWords = "ResourceQuota quota retentionPolicy namespaceParallelism resourceRateLimit ALWAYS_OFFLOAD_NODE_STATUS MAX_WORKFLOW_SIZE"

// statusFields are those of a Workflow's and a CronWorkflow's status, which has no shape.
const statusFields = `nodes id displayName templateName templateScope boundaryID children outboundNodes progress nodeFlag hooked retried
	daemoned hostNodeName resourcesDuration estimatedDuration memoizationStatus hit cacheName synchronizationStatus holding holder holders
	storedTemplates storedWorkflowTemplateSpec persistentVolumeClaims artifactRepository artifactGCStatus notSpecified
	taskResultsCompletionStatus taskResultSynced offloadNodeStatusVersion compressedNodes failedPodRestarts result cpu memory
	active succeeded failed lastScheduledTime`

// fieldNames are those of Workflows, CronWorkflows and Pods. Any other key is somebody's own choice, and so a value.
var fieldNames = sync.OnceValue(func() map[string]bool {
	names, visited := map[string]bool{}, map[schema.Schema]bool{}
	var visit func(schema.Schema)
	visit = func(s schema.Schema) {
		if visited[s] {
			return
		}
		visited[s] = true
		visit(s.Element())
		for _, name := range s.Fields() {
			names[name] = true
			visit(s.At(name))
		}
	}
	visit(schema.Named("core.v1.Pod"))
	visit(schema.Named("Workflow"))
	visit(schema.Named("CronWorkflow"))
	for name := range strings.FieldsSeq(statusFields) {
		names[name] = true
	}
	return names
})

// judged matches the paths of the texts that the judge reads. A list adds nothing to a path, and a key that is no field is *.
var judged = regexp.MustCompile(`^\.status\.(` + strings.Join([]string{
	`phase|message|reason|progress|podIP|offloadNodeStatusVersion`,
	`conditions\.(type|status|reason|message)`,
	`nodes\.[^.]+\.(id|type|phase|message|displayName|templateName|boundaryID|children|outboundNodes|progress|podIP|outputs\.exitCode)`,
	`(initC|c)ontainerStatuses\.(state|lastState)\.\w+\.(reason|message)`,
}, "|") + `)$`)

// counts matches the paths of the numbers that the judge reads from text. A variable may have the same value by chance.
var counts = regexp.MustCompile(`^\.(metadata\.resourceVersion|status\.(.+\.)?(progress|exitCode))$`)

// measures are the fields whose numbers are written as text, and measure is such a number.
var (
	measures = regexp.MustCompile(`\.(cpu|memory|sizeLimit|limit|factor|cap|duration|maxDuration|timeout|pendingTimeout|activeDeadlineSeconds)$`)
	measure  = regexp.MustCompile(`^([\d.]+([numkMGT]i?|Ki|ms|s|h)?)+$`)
)

// timestamp matches a time or a date inside a longer value, such as a workflow's scheduled time, or the id of an image that
// containerd has imported. Its parts are on every line of a log.
var timestamp = regexp.MustCompile(`2\d{3}-[01]\d-[0-3]\d(T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)|\b)`)
