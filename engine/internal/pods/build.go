// Package pods builds the pod of a node, and reads a node's state from its pod.
package pods

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// These annotations let a pod be assessed without its template.
const (
	annotationDaemon = "wfconform.local/daemon"
	// annotationSet lists the containers of a set, with commas.
	annotationSet = "wfconform.local/container-set"
)

// Request describes one pod.
type Request struct {
	Workflow *api.Workflow
	Spec     *api.Spec
	Template *api.Template
	Node     *api.Node
	Scope    *vars.Scope
	// OnExit marks a pod of an exit handler.
	OnExit bool
	// Plan has its deadlines and CaptureResult set.
	Plan                  executor.Plan
	ActiveDeadlineSeconds *int64
	ExecutorImage         string
	// TaskImage holds [EnginePath]. It may be empty.
	TaskImage string
	// Repository returns the workflow's, or says why it has none. It is asked only if an artifact needs one.
	Repository func() (artifact.Location, error)
	// AvoidHosts are nodes of the cluster that the pod must not run on.
	AvoidHosts []string
}

// Build returns the pod, with every variable replaced.
func Build(r Request) (*corev1.Pod, error) {
	template := *r.Template
	template.Inputs, template.RetryStrategy, template.Synchronization, template.Metrics = api.Inputs{}, nil, nil, nil
	template.PodSettings = inherit(withClaims(r.Spec.PodSettings, r.Workflow.Status.Claims), &template)
	template.PriorityClassName = cmp.Or(template.PriorityClassName, r.Spec.PodPriorityClassName)
	template.Metadata = api.Metadata{
		Labels:      union(r.Spec.PodMetadata.Labels, template.Metadata.Labels),
		Annotations: union(r.Spec.PodMetadata.Annotations, template.Metadata.Annotations),
	}
	t, err := vars.SubstituteIn(r.Scope, &template)
	if err != nil {
		return nil, err
	}
	if t.IsTask() {
		if err := r.lowerTask(t); err != nil {
			return nil, err
		}
	}
	shared, err := vars.SubstituteIn(r.Scope, corev1.PodSpec{
		ImagePullSecrets: r.Spec.ImagePullSecrets, HostNetwork: r.Spec.HostNetwork, DNSPolicy: r.Spec.DNSPolicy, DNSConfig: r.Spec.DNSConfig,
	})
	if err != nil {
		return nil, err
	}
	pod := &corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: r.metadata(t), Spec: podSpec(shared, t)}
	pod.Spec.ActiveDeadlineSeconds = r.ActiveDeadlineSeconds
	for _, name := range mounted(t) {
		if !slices.ContainsFunc(t.Volumes, func(v corev1.Volume) bool { return v.Name == name }) {
			return nil, fmt.Errorf("volume '%s' not found in workflow spec", name)
		}
	}
	return pod, r.complete(pod, t)
}

// complete patches the pod before the executor goes in, so that a patch sees and changes only what the user wrote.
func (r Request) complete(pod *corev1.Pod, t *api.Template) error {
	avoidHosts(&pod.Spec, r.AvoidHosts)
	workflowPatch, err := r.Scope.Substitute(r.Spec.PodSpecPatch)
	if err != nil {
		return err
	}
	for _, patch := range []string{workflowPatch, t.PodSpecPatch} {
		if err := applyPatch(&pod.Spec, patch); err != nil {
			return fmt.Errorf("invalid podSpecPatch %q: %w", patch, err)
		}
	}
	plan := r.plan(t)
	if grace := pod.Spec.TerminationGracePeriodSeconds; grace != nil {
		plan.GraceSeconds = *grace
	}
	if err := planSet(&plan, t.ContainerSet); err != nil {
		return err
	}
	saver, err := r.planSaver(pod, t, &plan)
	if err != nil {
		return err
	}
	if err := r.addLoader(pod, t); err != nil {
		return err
	}
	if err := r.addExecutor(pod, plan); err != nil {
		return err
	}
	return r.addSaver(pod, saver)
}

func (r Request) metadata(t *api.Template) metav1.ObjectMeta {
	wf := r.Workflow
	meta := metav1.ObjectMeta{
		Name:        api.PodName(wf, r.Node),
		Namespace:   wf.Namespace,
		Labels:      union(t.Metadata.Labels, map[string]string{api.LabelWorkflow: wf.Name, api.LabelCompleted: "false"}),
		Annotations: union(t.Metadata.Annotations, map[string]string{api.AnnotationNodeID: r.Node.ID, api.AnnotationNodeName: r.Node.Name}),
		OwnerReferences: []metav1.OwnerReference{
			{APIVersion: api.APIVersion, Kind: "Workflow", Name: wf.Name, UID: wf.UID, Controller: new(true), BlockOwnerDeletion: new(true)},
		},
	}
	if r.OnExit {
		meta.Labels[api.LabelOnExit] = "true"
	}
	if run := wf.Annotations[api.AnnotationRun]; run != "" {
		meta.Annotations[api.AnnotationRun] = run
	}
	var mains []string
	for _, c := range mainContainers(t) {
		mains = append(mains, c.Name)
	}
	if t.ContainerSet != nil {
		meta.Annotations[annotationSet] = strings.Join(mains, ",")
	}
	if t.Daemon {
		meta.Annotations[annotationDaemon] = "true"
	}
	meta.Annotations["kubectl.kubernetes.io/default-container"] = mains[0]
	return meta
}

func (r Request) plan(t *api.Template) executor.Plan {
	plan := r.Plan
	plan.Workflow = executor.Owner{Namespace: r.Workflow.Namespace, Name: r.Workflow.Name, UID: string(r.Workflow.UID)}
	plan.GraceSeconds = corev1.DefaultTerminationGracePeriodSeconds
	if t.Script != nil {
		plan.Script = t.Script.Source
	}
	for _, p := range t.Outputs.Parameters {
		output := executor.Output{Name: p.Name, GlobalName: p.GlobalName, Default: (*string)(p.Value)}
		if p.ValueFrom != nil {
			output.Path, output.Default = p.ValueFrom.Path, (*string)(p.ValueFrom.Default)
		}
		plan.Outputs = append(plan.Outputs, output)
	}
	return plan
}

// IsDaemon reports whether the pod is meant to run until its template ends.
func IsDaemon(pod *corev1.Pod) bool { return pod.Annotations[annotationDaemon] != "" }

func union(under, over map[string]string) map[string]string {
	merged := make(map[string]string, len(under)+len(over))
	maps.Copy(merged, under)
	maps.Copy(merged, over)
	return merged
}
