// Package task describes the work of a resource, HTTP or data template.
//
// The controller never does that work, since it would lend the workflow its own rights and its place in the network.
// It makes a script pod whose command is the engine's program and whose script is a [Task]. So deadlines, artifacts and
// outputs are handled as for any step, and the executor stays small.
//
//	perform, resource  the work itself, which a pod and virtual time share
//	inpod              what that work needs of a real pod
package task

import (
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

const (
	// Command is the subcommand of the engine's program that performs a task.
	Command = "task"
	// FailureCode is the exit code of a task that failed. Its termination message says why.
	FailureCode = 64
	// ResultPath takes the result. On standard output, a response would end up in the pod's log.
	ResultPath = executor.Dir + "/result"
)

// Task is one template's work, with every variable replaced. One of Resource, HTTP and Data is set.
type Task struct {
	Namespace string        `json:"namespace"`
	Resource  *api.Resource `json:"resource,omitempty"`
	HTTP      *api.HTTP     `json:"http,omitempty"`
	Data      *api.Data     `json:"data,omitempty"`

	// ManifestPath is the file that manifestFrom names.
	ManifestPath string `json:"manifestPath,omitempty"`
	// Owner is the Workflow, if the object is to be deleted with it.
	Owner *metav1.OwnerReference `json:"owner,omitempty"`
	// Outputs are those that are read from the object.
	Outputs api.Parameters `json:"outputs,omitempty"`
}

// OutputPath is the file that takes the task's output of that index.
func OutputPath(index int) string { return executor.Dir + "/output-" + strconv.Itoa(index) }
