package pods

import (
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
)

// DeleteCommand is the command of [EnginePath] that deletes artifacts.
const DeleteCommand = "delete-artifacts"

// The label of a pod that runs it.
const labelComponent, componentArtifactGC = "workflows.argoproj.io/component", "artifact-gc"

// Collection describes a pod that deletes artifacts.
type Collection struct {
	Workflow     *api.Workflow
	Name         string
	Artifacts    api.Artifacts
	Settings     api.ArtifactGC
	PodSpecPatch string
	TaskImage    string
}

// BuildCollector returns the pod. It needs no rights, and meets the restricted Pod Security level.
func BuildCollector(c Collection) (*corev1.Pod, error) {
	if c.TaskImage == "" {
		return nil, ErrNoTaskImage
	}
	wf, plan := c.Workflow, transfer.Plan{Repository: c.Workflow.Repository()}
	var places []artifact.Location
	for _, a := range c.Artifacts {
		item := transfer.Item{Artifact: api.Artifact{Name: a.Name, Location: a.Location, Archive: a.Archive}}
		plan.Items, places = append(plan.Items, item), append(places, plan.Where(item))
	}
	args, err := encodePlan(plan)
	if err != nil {
		return nil, err
	}
	pod := &corev1.Pod{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{
			Name: c.Name, Namespace: wf.Namespace, Annotations: c.Settings.PodMetadata.Annotations,
			Labels:          union(c.Settings.PodMetadata.Labels, map[string]string{api.LabelWorkflow: wf.Name, labelComponent: componentArtifactGC}),
			OwnerReferences: []metav1.OwnerReference{{APIVersion: api.APIVersion, Kind: "Workflow", Name: wf.Name, UID: wf.UID, Controller: new(true)}},
		},
		Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyNever, ServiceAccountName: c.Settings.ServiceAccountName, AutomountServiceAccountToken: new(false),
			SecurityContext: &corev1.PodSecurityContext{
				RunAsNonRoot: new(true), RunAsUser: new(int64(nobody)), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			},
			Containers: []corev1.Container{{
				Name: api.MainContainer, Image: c.TaskImage, ImagePullPolicy: corev1.PullIfNotPresent,
				Command: []string{EnginePath, DeleteCommand}, Args: args, Env: Credentials(places...),
				SecurityContext: &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}},
			}},
		},
	}
	if err := applyPatch(&pod.Spec, c.PodSpecPatch); err != nil {
		return nil, fmt.Errorf("invalid artifactGC.podSpecPatch %q: %w", c.PodSpecPatch, err)
	}
	return pod, nil
}

// IsCollector reports whether a pod deletes artifacts. No step's pod does, whatever its labels.
func IsCollector(pod *corev1.Pod) bool {
	return pod.Labels[labelComponent] == componentArtifactGC && pod.Annotations[api.AnnotationNodeID] == ""
}

// HasEnded reports whether none of a pod's containers will run again.
func HasEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// Deletions reads a collector's plan back.
func Deletions(pod *corev1.Pod) (*transfer.Plan, error) {
	plan, main := &transfer.Plan{}, mainOf(pod)
	if main == nil {
		return plan, nil
	}
	return plan, json.Unmarshal([]byte(strings.Join(main.Args, "")), plan)
}

// Collected says which of its artifacts a collector that has ended dealt with.
func Collected(pod *corev1.Pod) transfer.Outcome {
	for _, c := range pod.Status.ContainerStatuses {
		if c.Name == api.MainContainer && c.State.Terminated != nil {
			return transfer.ReadOutcome(c.State.Terminated.Message)
		}
	}
	return transfer.Outcome{}
}
