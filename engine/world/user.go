package world

import (
	"encoding/json"
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
	virtual "github.com/wfconform/wfconform/engine/internal/world"
)

// Kinds lists what [World.Create] takes.
func Kinds() []string { return virtual.Kinds() }

// Prepare readies a Workflow for submission: it sets parameters, and drops the engine's count of earlier manual retries.
func Prepare(workflow *unstructured.Unstructured, parameters map[string]string) error {
	spec, ok := workflow.Object["spec"].(map[string]any)
	if !ok {
		return errors.New("the Workflow has no `spec`")
	}
	encoded, err := json.Marshal(spec)
	if err == nil {
		encoded, err = action.SetParameters(encoded, parameters)
	}
	var edited map[string]any
	if err == nil {
		err = utiljson.Unmarshal(encoded, &edited)
	}
	if err != nil {
		return err
	}
	workflow.Object["spec"] = edited
	unstructured.RemoveNestedField(workflow.Object, "metadata", "annotations", api.AnnotationRun)
	return nil
}

// Create stores an object, given as JSON, and returns its name.
func (w *World) Create(manifest []byte) (string, error) { return w.inner.Create(manifest) }

// Patch applies a JSON merge patch to an object that Create stored.
func (w *World) Patch(kind, name string, merge []byte) error { return w.inner.Patch(kind, name, merge) }

// ResourceVersion is that of a stored Workflow, or "".
func (w *World) ResourceVersion(workflow string) string {
	if wf := w.inner.Workflow(workflow); wf != nil {
		return wf.ResourceVersion
	}
	return ""
}

// ActionOptions adjust an action. Each action reads those that name it.
type ActionOptions struct {
	// Parameters replace the workflow's arguments, in retry and resubmit.
	Parameters map[string]string
	// NodeSelector is a field selector, such as displayName=approve, for retry, stop and resume.
	NodeSelector string
	// RestartSuccessful makes retry run the selected nodes again, and all that follows them.
	RestartSuccessful bool
	// Memoized makes resubmit keep the work that succeeded.
	Memoized bool
	// Message goes on the nodes that stop selects.
	Message string
	// Outputs are the values that resume supplies, by parameter name.
	Outputs map[string]string
}

// Act performs a user's action: retry, resubmit, stop, terminate, suspend, resume or delete.
// It returns the workflow's name, which resubmit makes anew.
func (w *World) Act(verb, workflow string, options ActionOptions) (string, error) {
	return w.inner.Act(verb, workflow, action.Options(options))
}

// DeletePod deletes a pod gracefully. An empty uid matches any.
func (w *World) DeletePod(name string, uid types.UID) error { return w.inner.DeletePod(name, uid) }

// ForceDeletePod removes a pod at once, with no word of how its containers ended. An empty uid matches any.
func (w *World) ForceDeletePod(name string, uid types.UID) error {
	return w.inner.ForceDeletePod(name, uid)
}

// Exec runs a command in a running container, stepping the world until it ends, and returns its output.
func (w *World) Exec(pod, container string, command []string) (string, error) {
	return w.inner.Exec(pod, container, command)
}

// Activity says what a pod that has not ended is doing, or is empty.
func (w *World) Activity(pod string) string { return w.inner.Activity(pod) }
