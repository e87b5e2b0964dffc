// Package perform does the work of a task, on a [Host] that is a real pod or one in virtual time.
package perform

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/task"
	"github.com/wfconform/wfconform/engine/internal/task/resource"
)

// Host is what a task can reach from its pod.
type Host interface {
	Cluster() (resource.Cluster, error)
	// Client gives up on an exchange, body and all, after the timeout.
	Client(timeout time.Duration, insecure bool) *http.Client
	// Keys is [artifact.Keys].
	Keys(folder artifact.Location) ([]string, error)
	ReadFile(name string) ([]byte, error)
	Evaluator() *expression.Evaluator
}

// Outcome is what a task leaves. One that failed may still have a result.
type Outcome struct {
	Result string
	// Outputs has the values of the task's outputs, in their order.
	Outputs []string
}

// Run does the task. An error fails its node.
func Run(t *task.Task, host Host) (outcome Outcome, err error) {
	switch {
	case t.Resource != nil:
		outcome.Outputs, err = actOnResource(t, host)
	case t.HTTP != nil:
		outcome.Result, err = exchange(t, host)
	case t.Data != nil:
		outcome.Result, err = transform(t.Data, host)
	default:
		err = errors.New("the task is of no kind that this version knows")
	}
	return outcome, err
}

func actOnResource(t *task.Task, host Host) (outputs []string, err error) {
	manifest := []byte(t.Resource.Manifest)
	if t.ManifestPath != "" {
		if manifest, err = host.ReadFile(t.ManifestPath); err != nil {
			return nil, fmt.Errorf("manifestFrom: %w", err)
		}
	}
	job, err := resource.Prepare(t, manifest)
	if err != nil {
		return nil, err
	}
	cluster, err := host.Cluster()
	if err != nil {
		return nil, err
	}
	object, err := job.Act(cluster)
	if err == nil && object != nil {
		object, err = job.Wait(cluster, object)
	}
	if err != nil {
		return nil, err
	}
	return job.Outputs(object)
}
