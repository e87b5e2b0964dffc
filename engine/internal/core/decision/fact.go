package decision

// Fact is something that held when a decision was made.
type Fact string

// If returns the fact if it holds, and otherwise an empty one, which [Log.Add] drops.
func (f Fact) If(holds bool) Fact {
	if holds {
		return f
	}
	return ""
}

// Facts about the node and its place. [Log.Add] supplies the first three.
const (
	Entrypoint     Fact = "entrypoint"
	IsAttempt      Fact = "is-attempt"
	IsHook         Fact = "is-hook"
	TopLevel       Fact = "top-level" // the workflow itself calls it
	InExitHandler  Fact = "in-exit-handler"
	Inline         Fact = "inline"
	HasInputs      Fact = "has-inputs"
	HidesInput     Fact = "hides-input" // it reads an input or the retries of its own, whose name has another value in the template around it
	SetsGlobal     Fact = "sets-global"
	HasDependants  Fact = "has-dependants"
	Parallelism    Fact = "parallelism"     // the workflow or the calling template limits what runs at once
	LimitsChildren Fact = "limits-children" // its own template has a parallelism
	ContainerSet   Fact = "container-set"
	InDAG          Fact = "in-dag"  // a DAG calls it
	NoRoom         Fact = "no-room" // pods take all places of that limit
	Unscheduled    Fact = "unscheduled"
	PodDeleted     Fact = "pod-deleted"
	Daemon         Fact = "daemon"
	PodGC          Fact = "pod-gc"    // the workflow has a strategy for it
	Suspended      Fact = "suspended" // the workflow is
	HasExitHandler Fact = "has-exit-handler"
	AfterRetry     Fact = "after-retry" // a manual one
	IsItem         Fact = "is-item"     // of a loop
	Untimed        Fact = "untimed"     // only a resume ends the suspension
	HasOutputs     Fact = "has-outputs"
	RefersByInput  Fact = "refers-by-input" // an input names the template of one of its templateRefs
	OtherDefaults  Fact = "other-defaults"  // templateDefaults has a container, or for an HTTP template a script
	InputDefault   Fact = "input-default"   // an output that the user may supply has no default but that of the input of its name
)

// Facts about resource, HTTP and data templates.
const (
	OwnsManifestFile Fact = "owns-manifest-file" // it has both manifestFrom and setOwnerReference
	TextInLoop       Fact = "text-in-loop"       // it is an item of a loop, and its answer is not JSON
	NoEndpoint       Fact = "no-endpoint"        // its source leaves the endpoint to the repository, which no artifact of the template needs
	NoBucket         Fact = "no-bucket"          // its source leaves the bucket to the repository
)

// PartlyProvided says that the workflow has some of its claims, and waits for another.
const PartlyProvided Fact = "partly-provided"

// Why work ends or is skipped.
const (
	Stop          Fact = "stop"
	Terminate     Fact = "terminate"
	Deadline      Fact = "deadline"
	StartedInTime Fact = "started-in-time" // before the deadline
	Timeout       Fact = "timeout"         // the node was Pending for too long
	HasTimeout    Fact = "has-timeout"     // the template has a timeout, and not only a pendingTimeout
	FailFast      Fact = "fail-fast"
	EmptyLoop     Fact = "empty-loop"
)

// Facts about errors.
const (
	InTemplate   Fact = "in-template" // it arose in carrying out the node's template, not in its arguments, hooks or outputs
	Unresolved   Fact = "unresolved"  // a variable of a step or task has no value
	Parameter    Fact = "parameter"   // the missing output is one, and not the result
	ProducerRan  Fact = "producer-ran"
	HasDaemon    Fact = "has-daemon"    // one of the template's own steps is a daemon that still runs
	ProducerIdle Fact = "producer-idle" // it has a node, but was skipped or has not ended
)

// Facts about retries. The first five are the reasons, besides a halt, for making no further attempt.
const (
	MaxDuration   Fact = "max-duration"
	BackoffTooFar Fact = "backoff-too-far" // it would pass maxDuration
	NotCovered    Fact = "not-covered"     // by the policy
	LimitUsed     Fact = "limit-used"
	RuledOut      Fact = "ruled-out" // by the expression
	HasLimit      Fact = "has-limit"
	RetriesLeft   Fact = "retries-left"
	HasExpression Fact = "has-expression" // of a hook too
	HasBackoff    Fact = "has-backoff"    // another attempt has to wait, or would have had to
	BackingOff    Fact = "backing-off"
	AvoidsHosts   Fact = "avoids-hosts" // the strategy has nodeAntiAffinity
	First         Fact = "first"
	PodAttempt    Fact = "pod-attempt"
	StepsAttempt  Fact = "steps-attempt"
	DAGAttempt    Fact = "dag-attempt"
)

// Facts about hooks. The subject is the node that a hook watches.
const (
	Exit           Fact = "exit"
	SubjectRetries Fact = "subject-retries"
	SubjectLoops   Fact = "subject-loops"
	GuardsOutcome  Fact = "guards-outcome" // its arguments give workflow.status or workflow.failures a fallback
	SubjectEnded   Fact = "subject-ended"
	SubjectPodRuns Fact = "subject-pod-runs"
	GCAtEnd        Fact = "gc-at-end"       // pod GC waits for the workflow's end
	ReadsSubject   Fact = "reads-subject"   // or another step or task, in its arguments, although the subject has no outputs
	BesideHook     Fact = "beside-hook"     // an earlier step of the group has an unfinished hook other than exit
	ReadsDetail    Fact = "reads-detail"    // its arguments ask for more of the subject than its status and the output parameters and artifacts that it has
	HookReadsStep  Fact = "hook-reads-step" // a hook of this looped step refers to the step
	HeldBack       Fact = "held-back"       // parallelism has no place for it yet
	AsksDetail     Fact = "asks-detail"     // the expression of a hook asks for more of its step or task than the status
	LeavesWork     Fact = "leaves-work"     // a step that is more than a pod may have been unfinished when the expression broke
	AfterTaskItem  Fact = "after-task-item" // the subject is one item of a looped task
	GroupFillsRoom Fact = "group-fills-room"
	HookWasDue     Fact = "hook-was-due"     // the expression of an Omitted task's hook holds
	InWorkflowHook Fact = "in-workflow-hook" // or in the workflow's exit handler
	HookError      Fact = "hook-error"       // an expression cannot be evaluated
	ExitHookIdle   Fact = "exit-hook-idle"   // the workflow's hooks.exit did not fire
	RootSucceeded  Fact = "root-succeeded"
)

// Facts about steps and tasks.
const (
	ChosenByItem   Fact = "chosen-by-item" // the list comes from an earlier step, and the condition holds only with the item put in
	GroupSucceeded Fact = "group-succeeded"
	Tolerated      Fact = "tolerated"     // every unsuccessful step has a continueOn for it
	TargetFailed   Fact = "target-failed" // the targets make the DAG unsuccessful
	BareFailure    Fact = "bare-failure"  // a target failed, or was passed over after a failure, that its own continueOn does not name
	EndsInGroup    Fact = "ends-in-group" // its last step group has no step
	NoSteps        Fact = "no-steps"      // the group is written as an empty list, and another follows it
	FromRetry      Fact = "from-retry"    // the dependency is a Retry node
	FromTemplate   Fact = "from-template" // the dependency is a Steps or DAG node, or a container set
	FromSuccess    Fact = "from-success"
	FromFailure    Fact = "from-failure"
	EndsSucceeded  Fact = "ends-succeeded" // all of the dependency's outbound nodes did
	EndFailed      Fact = "end-failed"     // one of them was unsuccessful
)

// Facts about values.
const (
	ValueAfterGap  Fact = "value-after-gap"  // an output has a value, and is listed after one that has none
	RelaysEscapes  Fact = "relays-escapes"   // an input takes from another a text that JSON would escape
	FieldEscapes   Fact = "field-escapes"    // the step reads a field of an item, whose text JSON would escape
	ItemEscapes    Fact = "item-escapes"     // the step reads its item, a text that JSON would escape
	MixesItem      Fact = "mixes-item"       // one expression reads both the item and another variable
	LoopStatus     Fact = "loop-status"      // the status of a looped step or task
	ComputedName   Fact = "computed-name"    // in the workflow's exit handler, a global artifact whose name a tag gave
	StatusRead     Fact = "status-read"      // the template refers to the status of this looped step
	UnsetGlobal    Fact = "unset-global"     // it refers to a global output that nothing has set
	BadExpression  Fact = "bad-expression"   // an expression tag cannot be evaluated
	NothingRan     Fact = "nothing-ran"      // the loop had no items, or skipped them all
	ExcusesOutputs Fact = "excuses-outputs"  // continueOn covers a template whose outputs could not be computed
	SkippedResult  Fact = "skipped-result"   // the variable is the result of a step that did not run
	LacksResult    Fact = "lacks-result"     // the cache has an entry, but not the result that the caller reads
	ReadsLastRetry Fact = "reads-last-retry" // the steps or tasks of this attempt refer to the one before
	ReadsGlobal    Fact = "reads-global"     // the expression of one of its outputs refers to a global output
	InOutputs      Fact = "in-outputs"       // the template ran well, but its outputs could not be computed
	ChoiceChanged  Fact = "choice-changed"   // a skipped loop would now have items, or a step that ran would now be skipped
)

// ListsOlderGlobal says that, of the tasks that set a global output, the one that is listed last does not have its present value.
const ListsOlderGlobal Fact = "lists-older-global"

// OwnMount says that a container of a set mounts a volume which neither the set nor another container of the template does.
const OwnMount Fact = "own-mount"

// SameFileName says that two outputs of a pod, which name no key, are stored under one file name.
const SameFileName Fact = "same-file-name"

// Facts about the collection of artifacts.
const (
	Forced         Fact = "forced"       // the workflow has forceFinalizerRemoval
	KeepsOthers    Fact = "keeps-others" // other artifacts wait for the workflow's deletion
	HoldsFinalizer Fact = "holds-finalizer"
	NothingSaved   Fact = "nothing-saved"
)

// Facts about locks.
const (
	Mutex        Fact = "mutex"
	Semaphore    Fact = "semaphore"
	HoldsLock    Fact = "holds-lock"
	SeveralLocks Fact = "several-locks"
	NoTurn       Fact = "no-turn"      // the controller's parallelism leaves the workflow no room
	BehindRival  Fact = "behind-rival" // the lock has room, but another workflow is ahead
	RivalWaits   Fact = "rival-waits"  // for a lock that has room, and for which this workflow queued too
	Waited       Fact = "waited"
	Queued       Fact = "queued"      // the node waits for a lock
	Overtakes    Fact = "overtakes"   // another node of the workflow has waited longer for that semaphore
	TakesTurns   Fact = "takes-turns" // the controller's parallelism limits the workflows that run at once
)

// Facts about a manual retry or a resubmit.
const (
	Removed             Fact = "removed"
	Reopened            Fact = "reopened"
	Selected            Fact = "selected"
	HasCacheKey         Fact = "has-cache-key"
	NewParameters       Fact = "new-parameters"
	HookSucceeded       Fact = "hook-succeeded"
	SeveralAttempts     Fact = "several-attempts"
	KeepsWork           Fact = "keeps-work"       // something in it succeeded, and does not run again
	LeadsToRerun        Fact = "leads-to-rerun"   // something after this looped task runs again
	RerunFurtherOn      Fact = "rerun-further-on" // the tasks right after this loop are kept, and a failed pod after those runs again
	TemplateItem        Fact = "template-item"    // an item that is a steps or DAG template is reopened
	StaleItem           Fact = "stale-item"       // an unsuccessful item that is more than a pod is removed, as the parameters may change the list
	HoldsNothing        Fact = "holds-nothing"    // no node lies inside it
	AfterNestedDAG      Fact = "after-nested-dag"
	ContainersSucceeded Fact = "containers-succeeded" // all of its set
	FollowedBySuccess   Fact = "followed-by-success"
)
