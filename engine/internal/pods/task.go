package pods

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/task"
)

// lowerTask turns a resource, HTTP or data template into the script that does its work. Its variables have been replaced.
func (r *Request) lowerTask(t *api.Template) (err error) {
	if r.TaskImage == "" {
		return ErrNoTaskImage
	}
	work := task.Task{Namespace: r.Workflow.Namespace, Resource: t.Resource, HTTP: t.HTTP, Data: t.Data}
	main := corev1.Container{
		Image: r.TaskImage, ImagePullPolicy: corev1.PullIfNotPresent, Command: []string{EnginePath, task.Command}, SecurityContext: restricted(t.SecurityContext),
	}
	t.Outputs.Artifacts = nil // a task writes no file of the user's, and Argo passes over them too
	switch {
	case t.Resource != nil:
		err = r.planResource(&work, t)
	case t.Data != nil:
		main.Env, err = r.planData(t)
	default:
		// The label is the one by which network policies pick what sends requests. The rest can come only from templateDefaults.
		t.Metadata.Labels = union(t.Metadata.Labels, map[string]string{api.LabelComponent: "agent"})
		t.InitContainers, t.Sidecars, t.Daemon, t.Outputs = nil, nil, false, api.Outputs{}
		t.ArchiveLocation.ArchiveLogs = new(false)
	}
	if err != nil {
		return err
	}
	source, err := json.Marshal(work)
	t.Script = &api.Script{Container: main, Source: string(source)}
	r.Plan.ResultPath, r.Plan.ResultUnused, r.Plan.CaptureResult = task.ResultPath, !r.Plan.CaptureResult, t.Resource == nil
	return err
}

func (r *Request) planResource(work *task.Task, t *api.Template) error {
	if _, err := task.ParseFlags(t.Resource.Action, t.Resource.Flags); errors.As(err, new(*api.UnsupportedError)) {
		return err // any other mistake fails the step, as kubectl's would
	}
	if from := t.Resource.ManifestFrom; from != nil {
		input := r.Template.Inputs.Artifacts.Get(from.Artifact.Name)
		if input == nil || input.Path == "" {
			return fmt.Errorf("manifestFrom: there is no input artifact '%s' with a path", from.Artifact.Name)
		}
		work.ManifestPath = r.Scope.SubstituteIfPossible(input.Path)
	}
	if t.Resource.SetOwnerReference {
		// It does not block the owner's deletion, for which some clusters would ask the account for a further right.
		work.Owner = &metav1.OwnerReference{APIVersion: api.APIVersion, Kind: "Workflow", Name: r.Workflow.Name, UID: r.Workflow.UID, Controller: new(true)}
	}
	t.Outputs.Parameters = slices.Clone(t.Outputs.Parameters)
	for i, output := range t.Outputs.Parameters {
		if from := output.ValueFrom; from != nil && from.JSONPath+from.JQFilter != "" {
			t.Outputs.Parameters[i].ValueFrom = &api.ValueFrom{Path: task.OutputPath(len(work.Outputs)), Default: from.Default}
			work.Outputs = append(work.Outputs, output)
		}
	}
	return nil
}

// planData completes the source's location, and returns the variables that hold its credentials.
func (r *Request) planData(t *api.Template) ([]corev1.EnvVar, error) {
	source := t.Data.Source.ArtifactPaths
	if source == nil {
		return nil, errors.New("data.source needs artifactPaths")
	}
	if source.S3 == nil {
		return nil, errors.New("data.source.artifactPaths needs an s3 location, as no other kind can be listed")
	}
	if t.ArchiveLocation.IsComplete() {
		source.Location = source.InRepository(t.ArchiveLocation)
	} else if !source.IsComplete() {
		repository, err := r.Repository()
		if err != nil {
			return nil, fmt.Errorf("data.source.artifactPaths: %w", err)
		}
		source.Location = source.InRepository(repository)
	}
	return Credentials(source.Location), nil
}

// Task reads the task back from a plan. It is nil for a pod that runs the user's own command.
func Task(plan executor.Plan) (work *task.Task, err error) {
	if plan.ResultPath == task.ResultPath {
		err = json.Unmarshal([]byte(plan.Script), &work)
	}
	return work, err
}

// HideTask takes out of an ended node what only tells of the task's pod: the files of its outputs, and an HTTP node's container.
func HideTask(node *api.Node, state *State) {
	for i, output := range node.Outputs.Parameters {
		if output.ValueFrom != nil && strings.HasPrefix(output.ValueFrom.Path, executor.Dir+"/") {
			node.Outputs.Parameters[i].ValueFrom = nil
		}
	}
	if node.Type != api.NodeHTTP {
		return
	}
	if node.Outputs.ExitCode = nil; state.Phase == api.Failed && state.Main.Message != "" {
		state.Message = state.Main.Message
	}
}
