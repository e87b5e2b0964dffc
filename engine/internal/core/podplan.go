package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/pods"
	"github.com/wfconform/wfconform/engine/internal/task"
)

// ExecutorContainer is the name of the init container that installs the executor.
const ExecutorContainer = pods.ExecutorContainer

// PodPlan is what runs in a pod's containers.
type PodPlan struct {
	// Members has the user's command and arguments, before the kubelet expands $(NAME) in them, for main or for
	// each container of a set. One is empty if the template leaves the command to its image; no executor runs then.
	Members map[string][]string
	// Sidecars has the same for the other containers. Their executor only passes signals on.
	Sidecars map[string][]string
	// Transfers has the work of the containers that move artifacts, by name.
	Transfers map[string]*transfer.Plan
	// Deletions is set, and nothing else, in a pod that deletes artifacts.
	Deletions *transfer.Plan
	// Daemon says that the pod is meant to run until its template ends.
	Daemon bool
	// Task is the work of a resource, HTTP or data template, or nil.
	Task *task.Task
	executor.Plan
}

// ReadPlan reads the plan back from a pod that the engine created.
func ReadPlan(pod *corev1.Pod) (PodPlan, error) {
	if pods.IsCollector(pod) {
		deletions, err := pods.Deletions(pod)
		return PodPlan{Deletions: deletions}, err
	}
	plan, err := pods.Plan(pod)
	result := PodPlan{Plan: plan, Daemon: pods.IsDaemon(pod), Members: map[string][]string{}, Sidecars: map[string][]string{}}
	for _, c := range pod.Spec.Containers {
		if pods.IsMain(pod, c.Name) {
			result.Members[c.Name] = pods.Command(c)
		} else {
			result.Sidecars[c.Name] = pods.Command(c)
		}
	}
	if err == nil {
		result.Task, err = pods.Task(plan)
	}
	if err == nil {
		result.Transfers, err = pods.Transfers(pod)
	}
	return result, err
}
