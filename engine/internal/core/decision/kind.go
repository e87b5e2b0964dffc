package decision

// Kind says what was decided.
type Kind string

// The kinds of decision.
const (
	Start      Kind = "start"       // the workflow, a pod or a suspend starts
	Finish     Kind = "finish"      // the workflow, a pod or a suspend ends
	Call       Kind = "call"        // a template gets its node
	Skip       Kind = "skip"        // a step is Skipped or Omitted
	Wait       Kind = "wait"        // the workflow or a node queues for a lock or its turn
	TakeTurn   Kind = "take-turn"   // a reopened template starts a step, while parallelism keeps others waiting
	Acquire    Kind = "acquire"     // the workflow or a node takes its locks
	TTL        Kind = "ttl"         // when the finished workflow will be deleted
	Note       Kind = "note"        // a field is accepted, but has no effect or an older spelling
	TimeFormat Kind = "time-format" // the spec asks for the creation time in a format, which is the one fact, as in %Y

	Provide Kind = "provide" // the workflow waits for a claim or its budget
	Budget  Kind = "budget"  // it starts, and is to have a disruption budget

	Absent  Kind = "absent"  // a step goes on, although it names a variable of another that has no value
	Read    Kind = "read"    // a step reads something of another that its facts describe
	Outputs Kind = "outputs" // a pod has ended without a value for one of its outputs

	Artifact Kind = "artifact" // a node takes or gives an artifact in a way that its facts describe

	CacheHit  Kind = "cache-hit"  // a memoized template takes its outputs from the cache
	CacheMiss Kind = "cache-miss" // it has to run
	CacheRace Kind = "cache-race" // it has run, and meanwhile another has saved its key
	CacheSave Kind = "cache-save" // it has run, and ends now that the cache has its outputs

	Limit Kind = "limit" // the first limit that would kill a new pod
	Kill  Kind = "kill"  // a node is ended before its time
	Halt  Kind = "halt"  // a shutdown or the deadline has ended the workflow's own work

	Attempt Kind = "attempt"  // a Retry node has started an attempt
	Retry   Kind = "retry"    // an unsuccessful attempt, or a pod that never ran, is followed by another
	NoRetry Kind = "no-retry" // an unsuccessful attempt is the last
	Backoff Kind = "backoff"  // the next attempt waits

	Hook      Kind = "hook"       // a hook or an exit handler fires
	GoOn      Kind = "go-on"      // a task starts something while a hook of its own is unfinished
	HookStart Kind = "hook-start" // its template has started
	Outlast   Kind = "outlast"    // a Retry node ends before a hook of its own

	Item     Kind = "item"      // an instance of a looped step counts towards its group
	GroupEnd Kind = "group-end" // a step group ends
	Gather   Kind = "gather"    // its template reads the outputs of a loop in which nothing succeeded
	Loop     Kind = "loop"      // a looped task starts
	DAGEnd   Kind = "dag-end"   // a DAG ends
	HoldBack Kind = "hold-back" // a DAG starts a task, and has no place for another that is ready
	PassOn   Kind = "pass-on"   // in a DAG that has ended, other tasks depended on this unsuccessful one
	AfterHit Kind = "after-hit" // a task starts that depends on this one, which was a hit
	Inherit  Kind = "inherit"   // a task that did not run stands for one of its dependencies in the DAG's phase

	Collect Kind = "collect" // an artifact has been deleted, or there is none to delete

	Rerun   Kind = "rerun"   // a manual retry keeps, reopens or removes a node
	Memoize Kind = "memoize" // a memoized resubmit starts from this node of the old workflow

	Error         Kind = "error"          // a node cannot run as written
	MissingOutput Kind = "missing-output" // an error caused by an output that was never produced
	Invalid       Kind = "invalid"        // the spec is invalid
	Unsupported   Kind = "unsupported"    // the spec uses what the engine does not implement
)
