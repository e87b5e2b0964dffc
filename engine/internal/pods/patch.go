package pods

import (
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/yaml"
)

// applyPatch merges a podSpecPatch, in YAML or JSON, into the spec.
func applyPatch(spec *corev1.PodSpec, text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	patch, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		return err
	}
	original, err := json.Marshal(spec)
	if err != nil {
		return err
	}
	merged, err := strategicpatch.StrategicMergePatch(original, patch, corev1.PodSpec{})
	if err != nil {
		return err
	}
	*spec = corev1.PodSpec{}
	if err := json.Unmarshal(merged, spec); err != nil {
		return err
	}
	// A patch written for Argo may tune that engine's own containers, which this pod lacks.
	isArgos := func(c corev1.Container) bool {
		return c.Image == "" && (c.Name == "wait" || c.Name == ExecutorContainer)
	}
	spec.Containers, spec.InitContainers = slices.DeleteFunc(spec.Containers, isArgos), slices.DeleteFunc(spec.InitContainers, isArgos)
	return nil
}

// avoidHosts adds its requirement to every term of the node affinity, since a node need match only one.
func avoidHosts(spec *corev1.PodSpec, hosts []string) {
	if len(hosts) == 0 {
		return
	}
	affinity := spec.Affinity.DeepCopy()
	if affinity == nil {
		affinity = &corev1.Affinity{}
	}
	if affinity.NodeAffinity == nil {
		affinity.NodeAffinity = &corev1.NodeAffinity{}
	}
	required := affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	if required == nil || len(required.NodeSelectorTerms) == 0 {
		required = &corev1.NodeSelector{NodeSelectorTerms: make([]corev1.NodeSelectorTerm, 1)}
	}
	for i := range required.NodeSelectorTerms {
		term := &required.NodeSelectorTerms[i]
		term.MatchExpressions = append(term.MatchExpressions,
			corev1.NodeSelectorRequirement{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpNotIn, Values: hosts})
	}
	affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution, spec.Affinity = required, affinity
}
