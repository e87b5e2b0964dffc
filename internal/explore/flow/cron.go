package flow

import (
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Cron is the fields of a CronWorkflow. Its user keeps it suspended, but for one tick at the start and one for each action Tick.
type Cron struct {
	ConcurrencyPolicy          string   `json:"concurrencyPolicy,omitzero"`
	StopStrategy               *Stopper `json:"stopStrategy,omitzero"`
	SuccessfulJobsHistoryLimit *int     `json:"successfulJobsHistoryLimit,omitzero"`
	FailedJobsHistoryLimit     *int     `json:"failedJobsHistoryLimit,omitzero"`
}

// Stopper says when a CronWorkflow has started its last workflow.
type Stopper struct {
	Expression string `json:"expression" shrink:"keep"`
}

const (
	// Interval is the time between ticks, which leaves the user time to suspend.
	Interval = 4 * time.Second
	// Forbid is the policy under which a tick may start nothing.
	Forbid = "Forbid"

	cronName = "job"
)

type cronSpec struct {
	*Cron
	WorkflowSpec *spec `json:"workflowSpec,omitzero"`
}

// starting is the CronWorkflow that starts a Workflow.
func (c *Cron) starting(workflow manifest) manifest {
	outer := &spec{cronSpec: cronSpec{c, workflow.Spec}}
	if workflow.Metadata.Labels != nil {
		outer.WorkflowMetadata = &Metadata{Labels: workflow.Metadata.Labels}
	}
	return manifest{APIVersion: argoAPI, Kind: history.KindCronWorkflow, Metadata: objectMeta{Name: cronName}, Spec: outer}
}

// SuspendCron is the step that suspends the CronWorkflow, or resumes it.
func SuspendCron(suspend bool, mark string) scenario.Step {
	return scenario.Step{Patch: &scenario.Patch{
		Subject: scenario.Subject{As: mark}, Kind: history.KindCronWorkflow, Name: cronName, Merge: map[string]any{"spec": map[string]any{"suspend": suspend}},
	}}
}
