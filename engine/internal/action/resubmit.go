package action

import (
	"errors"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// maxGeneratedPrefix is where the API server cuts a generateName.
const maxGeneratedPrefix = 58

// Resubmit returns a new Workflow with the same spec and the given parameters. The API server names it,
// unless it is memoized: its nodes then need the name, which is its generateName and the given random suffix.
func Resubmit(wf *api.Workflow, options Options, suffix string, now time.Time) (*api.Workflow, error) {
	old := wf.DeepCopy()
	fresh := &api.Workflow{TypeMeta: wf.TypeMeta, Spec: wf.Spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: old.Namespace, GenerateName: old.GenerateName,
		Labels: old.Labels, Annotations: old.Annotations, OwnerReferences: old.OwnerReferences,
	}}
	if fresh.GenerateName == "" {
		fresh.GenerateName = wf.Name + "-"
	}
	for _, label := range []string{api.LabelPhase, api.LabelCompleted, api.LabelArchivingStatus,
		"workflows.argoproj.io/creator", "workflows.argoproj.io/creator-email", "workflows.argoproj.io/creator-preferred-username"} {
		delete(fresh.Labels, label)
	}
	delete(fresh.Annotations, api.AnnotationRun)
	metav1.SetMetaDataLabel(&fresh.ObjectMeta, api.LabelResubmittedFrom, wf.Name)
	if err := reopenSpec(fresh, options.Parameters); err != nil {
		return nil, err
	}
	if !options.Memoized {
		return fresh, nil
	}
	if !wf.Status.Phase.Unsuccessful() {
		return nil, errors.New("workflow must be Failed/Error to resubmit in memoized mode")
	}
	fresh.Name = fresh.GenerateName[:min(len(fresh.GenerateName), maxGeneratedPrefix)] + suffix
	fresh.Status = memoizedStatus(wf, fresh.Name, options, stamp(now))
	return fresh, nil
}

// memoizedStatus is what a retry would leave of the workflow's nodes, under another workflow's name.
func memoizedStatus(wf *api.Workflow, name string, options Options, now metav1.Time) api.Status {
	old := wf.Clone()
	r := newReset(old, options.Parameters)
	r.judgesSkipsAfresh = true
	r.plan()
	r.apply(now)

	rename := func(nodeName string) string { return name + strings.TrimPrefix(nodeName, old.Name) }
	newIDs := func(ids ...string) (renamed []string) {
		for _, id := range ids {
			renamed = append(renamed, api.NodeID(name, rename(old.Status.Nodes[id].Name)))
		}
		return renamed
	}
	status := api.Status{Nodes: map[string]api.Node{}, Outputs: old.Status.Outputs, StoredTemplates: old.Status.StoredTemplates}
	status.Repository = old.Status.Repository // the keys of the artifacts that are kept refer to it
	for id, node := range old.Status.Nodes {
		if node.DisplayName == node.Name {
			node.DisplayName = rename(node.Name)
		}
		if node.BoundaryID != "" {
			node.BoundaryID = newIDs(node.BoundaryID)[0]
		}
		if node.TemplateScope == "local/"+old.Name {
			node.TemplateScope = "local/" + name
		}
		if node.Type.HasPod() && node.Phase == api.Succeeded {
			node.Type, node.Phase, node.Message, node.Progress = api.NodeSkipped, api.Skipped, api.MemoizedPrefix+id, ""
		}
		if node.StartedAt = now; node.Phase.Finished() {
			node.FinishedAt = now
		}
		node.ID, node.Name = newIDs(id)[0], rename(node.Name)
		node.Children, node.OutboundNodes = newIDs(node.Children...), newIDs(node.OutboundNodes...)
		status.Nodes[node.ID] = node
	}
	status.SetCondition(api.ConditionCompleted, false)
	return status
}
