package world

import (
	"encoding/json"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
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
		w.remove(wf)
		return name, nil
	}
	return "", fmt.Errorf("the simulation has no action %q", verb)
}

func (w *World) retry(object *api.Workflow, options ActionOptions) (*api.Workflow, error) {
	edited, pods, err := action.Retry(object, options, w.Now())
	if err == nil {
		w.noteAll(object.Name, action.ExplainRetry(object, options))
	}
	for _, name := range pods {
		if p := w.pods[name]; p != nil {
			p.noteDiscarded()
			p.delete()
		}
	}
	return edited, err
}

func (w *World) findPod(name string, uid types.UID) (*pod, error) {
	if p := w.pods[name]; p != nil && (uid == "" || uid == p.object.UID) {
		return p, nil
	}
	return nil, fmt.Errorf("pod %s: %w", name, ErrNotFound)
}

// DeletePod deletes a pod gracefully. Here and below, an empty uid matches any.
func (w *World) DeletePod(name string, uid types.UID) error {
	p, err := w.findPod(name, uid)
	if err == nil {
		p.delete()
	}
	return err
}

// ForceDeletePod removes a pod at once, with no word of how its containers ended.
func (w *World) ForceDeletePod(name string, uid types.UID) error {
	p, err := w.findPod(name, uid)
	if err == nil {
		p.remove()
	}
	return err
}

// Exec runs a command in a running container, stepping the world until it ends, and returns its output.
func (w *World) Exec(name, containerName string, command []string) (string, error) {
	p, err := w.findPod(name, "")
	if err != nil {
		return "", err
	}
	c := p.container(containerName)
	if c == nil || c.kernel == nil {
		return "", fmt.Errorf("container %s of pod %s is not running", containerName, name)
	}
	var output proc.Log
	status := -1
	c.kernel.Start(proc.Command{Args: command, Env: c.env, Dir: c.spec.WorkingDir, Stdout: &output, Stderr: &output, Exited: func(code int) { status = code }})
	for status < 0 && c.kernel != nil {
		if !w.Step() {
			return output.String(), fmt.Errorf("the command in pod %s does not end", name)
		}
	}
	if status < 0 {
		status = 128 + int(proc.SIGKILL)
	}
	if status != 0 {
		return output.String(), fmt.Errorf("command terminated with exit code %d", status)
	}
	return output.String(), nil
}

// Logs returns the end of what a container has written, for as long as its pod exists.
func (w *World) Logs(name, containerName string) (string, error) {
	p, err := w.findPod(name, "")
	if err != nil {
		return "", err
	}
	c := p.container(containerName)
	if c == nil {
		return "", fmt.Errorf("container %s of pod %s: %w", containerName, name, ErrNotFound)
	}
	return c.stdout.String() + c.stderr.String(), nil
}

// Activity says what a pod that has not ended is doing, or is empty.
func (w *World) Activity(name string) string {
	p := w.pods[name]
	if p == nil || p.ended {
		return ""
	}
	for _, c := range p.containers {
		if c.kernel != nil && c.kernel.Stalled != "" {
			return fmt.Sprintf("container %s counts as running for ever, because %s", c.spec.Name, c.kernel.Stalled)
		}
	}
	for _, c := range p.containers {
		if c.kernel != nil {
			return fmt.Sprintf("container %s is sleeping, or waiting for a file", c.spec.Name)
		}
	}
	return "its pod has not started"
}
