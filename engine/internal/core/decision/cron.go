package decision

// The kinds of decision about a CronWorkflow.
const (
	Tick     Kind = "tick"      // a tick starts a workflow
	SkipTick Kind = "skip-tick" // a tick starts none
	StopCron Kind = "stop-cron" // the stop strategy ends the scheduling
	Prune    Kind = "prune"     // a history limit deletes a workflow
)

// The facts of a tick.
const (
	Interval       Fact = "interval"        // a schedule is `@every`
	AfterAFinish   Fact = "after-a-finish"  // one of the CronWorkflow's workflows has finished before
	BarrenSchedule Fact = "barren-schedule" // a schedule names a day that never comes
	ReadsMetadata  Fact = "reads-metadata"  // `when` reads a label or an annotation, or the stop strategy an annotation
)
