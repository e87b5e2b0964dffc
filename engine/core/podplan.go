package core

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/api"
	"github.com/wfconform/wfconform/engine/executor"
)

// ExecutorContainer is the name of the init container that installs the executor.
// It is the only container that the engine adds to a pod.
const ExecutorContainer = "init"

// PodPlan is what runs in a pod's main container.
type PodPlan struct {
	// Command is the user's command and arguments, before the kubelet expands $(NAME) in them.
	// It is empty if the template leaves the command to its image; no executor runs then.
	Command []string
	executor.Plan
}

// ReadPlan reads the plan back from a pod that the engine created.
func ReadPlan(pod *corev1.Pod) (PodPlan, error) {
	var plan PodPlan
	for _, c := range pod.Spec.Containers {
		if c.Name == api.MainContainer && len(c.Command) > 2 && c.Command[0] == executor.InstalledPath {
			plan.Command = slices.Concat(c.Command[2:], c.Args)
		}
	}
	for _, c := range pod.Spec.InitContainers {
		if c.Name != ExecutorContainer {
			continue
		}
		if err := json.Unmarshal([]byte(strings.Join(c.Args, "")), &plan.Plan); err != nil {
			return PodPlan{}, fmt.Errorf("reading the plan of pod %s: %w", pod.Name, err)
		}
	}
	return plan, nil
}
