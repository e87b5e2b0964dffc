package world

import (
	"encoding/json"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
)

// ActionOptions adjust an action. Each action reads those that name it.
type ActionOptions = action.Options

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
	if err != nil {
		return err
	}
	unstructured.RemoveNestedField(workflow.Object, "metadata", "annotations", api.AnnotationRun)
	var edited map[string]any
	err = utiljson.Unmarshal(encoded, &edited)
	workflow.Object["spec"] = edited
	return err
}

// Workflow returns the stored Workflow, which the caller must not change, or nil.
func (w *World) Workflow(name string) *api.Workflow {
	if wf := w.workflows[name]; wf != nil {
		return wf.object
	}
	return nil
}

func (w *World) find(name string) (*workflow, error) {
	if wf := w.workflows[name]; wf != nil {
		return wf, nil
	}
	return nil, fmt.Errorf("workflow %s: %w", name, ErrNotFound)
}

// edit stores the changed copy that change returns, such as [action.Suspend] makes.
func (w *World) edit(name string, change func(*api.Workflow) (*api.Workflow, error)) error {
	wf, err := w.find(name)
	if err != nil {
		return err
	}
	edited, err := change(wf.object)
	if err != nil {
		return err
	}
	w.update(wf, edited)
	return nil
}

// Act performs a user's action: retry, resubmit, stop, terminate, suspend, resume or delete.
// It returns the workflow's name, which resubmit makes anew.
func (w *World) Act(verb, name string, options ActionOptions) (string, error) {
	wf, err := w.find(name)
	if err != nil {
		return "", err
	}
	switch verb {
	case "retry":
		return name, w.edit(name, func(object *api.Workflow) (*api.Workflow, error) { return w.retry(object, options) })
	case "resubmit":
		fresh, err := action.Resubmit(wf.object, options, w.nameSuffix(), w.Now())
		if err != nil {
			return "", err
		}
		w.noteAll(name, action.ExplainResubmit(wf.object, options))
		return w.submit(fresh)
	case "stop":
		return name, w.edit(name, func(object *api.Workflow) (*api.Workflow, error) { return action.Stop(object, options, w.Now()) })
	case "terminate":
		return name, w.edit(name, action.Terminate)
	case "suspend":
		return name, w.edit(name, action.Suspend)
	case "resume":
		return name, w.edit(name, func(object *api.Workflow) (*api.Workflow, error) { return action.Resume(object, options, w.Now()) })
	case "delete":
		w.deleteWorkflow(wf)
		return name, nil
	}
	return "", fmt.Errorf("the simulation has no action %q", verb)
}

func (w *World) retry(object *api.Workflow, options ActionOptions) (*api.Workflow, error) {
	edited, pods, err := action.Retry(object, options, w.Now())
	if err == nil {
		w.noteAll(object.Name, action.ExplainRetry(object, options))
		w.noteFullQuota(object)
	}
	for _, name := range pods {
		if p := w.pods[name]; p != nil {
			p.noteDiscarded()
			p.delete()
		}
	}
	return edited, err
}
