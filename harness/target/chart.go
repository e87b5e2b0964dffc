package target

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
)

// Helm is a chart that installs the whole engine.
type Helm struct {
	// Chart is a folder or an archive, an oci:// or https:// address, or a name in Repository.
	Chart      string `json:"chart"`
	Repository string `json:"repository"`
	// Version is the chart's. Default: the newest.
	Version string `json:"version"`
	// Release names the installation. Default: wfconform.
	Release string `json:"release"`
	// Namespace is the release's. Default: wfconform-system.
	Namespace string `json:"namespace"`
	// ValuesFiles are read in order, and Values are laid over them.
	ValuesFiles []Source       `json:"valuesFiles"`
	Values      map[string]any `json:"values"`
	// Hooks says whether the chart's install hooks run. Default: they do, but on somebody else's cluster a Job or a Pod among them is refused.
	Hooks *bool `json:"hooks"`

	// base is the chart of the target that this one extends.
	base *Helm
}

// IsLocal reports whether the chart is on this machine.
func (h *Helm) IsLocal() bool { return filepath.IsAbs(h.Chart) || strings.HasPrefix(h.Chart, "${") }

// anchor tells a path from a name such as argo/argo-workflows, which Helm looks up in the user's repositories.
func (h *Helm) anchor(dir string, absolute func(string) string) {
	_, missing := os.Stat(filepath.Join(dir, h.Chart))
	if h.Chart != "" && h.Repository == "" && (missing == nil || strings.HasPrefix(h.Chart, ".")) {
		h.Chart = absolute(h.Chart)
	}
}

// isWhole reports whether it names a whole installation, beside which a base's controller and images have no place.
func (s Start) isWhole() bool { return s.Helm != nil || s.Kustomize != "" || len(s.Install) > 0 }

func (t *Target) extendWhole(over Start) {
	if !over.isWhole() {
		return
	}
	if !t.Start.isWhole() {
		t.Images, t.Start.Local, t.Start.Manifests = nil, nil, nil
	}
	if base, helm := t.Start.Helm, over.Helm; base != nil && helm != nil {
		if helm.Chart == "" {
			helm.Chart, helm.Repository, helm.Version = base.Chart, cmp.Or(helm.Repository, base.Repository), cmp.Or(helm.Version, base.Version)
		}
		helm.Release, helm.Namespace = cmp.Or(helm.Release, base.Release), cmp.Or(helm.Namespace, base.Namespace)
		helm.Hooks, helm.base = cmp.Or(helm.Hooks, base.Hooks), base
	}
	t.Start.Helm, t.Start.Kustomize, t.Start.Install = over.Helm, over.Kustomize, over.Install
}

func (s Start) checkWhole(document format.Document, problems *format.Problems) {
	if s.Helm != nil && s.Kustomize != "" || len(s.Install) > 0 && (s.Helm != nil || s.Kustomize != "") {
		problems.At(document, "give only one of install, kustomize and helm")
	}
}

// RunsInCluster reports whether the controller runs as pods. Without a real kubelet a local one is preferred.
func (t *Target) RunsInCluster(realKubelet bool) bool {
	return (len(t.Start.Manifests) > 0 || t.Start.isWhole()) && (realKubelet || t.Start.Local == nil)
}

// Chart returns Start.Helm with its defaults and variables filled in, and all its values merged into Values.
func (t *Target) Chart(place Variables) (Helm, error) {
	chart, variables := *t.Start.Helm, Variables(merge(t.naming(), place))
	chart.Release, chart.Namespace = cmp.Or(chart.Release, "wfconform"), cmp.Or(chart.Namespace, "wfconform-system")
	var err error
	if chart.IsLocal() {
		chart.Chart, err = t.file(chart.Chart, variables)
	} else {
		chart.Chart = variables.fill(chart.Chart)
	}
	for _, text := range []*string{&chart.Repository, &chart.Version, &chart.Release, &chart.Namespace} {
		*text = variables.fill(*text)
	}
	if err == nil {
		chart.Values, err = t.values(t.Start.Helm, variables)
	}
	return chart, err
}

func (t *Target) values(h *Helm, variables Variables) (map[string]any, error) {
	if h == nil {
		return nil, nil
	}
	values, err := t.values(h.base, variables)
	if err != nil {
		return nil, err
	}
	for _, source := range h.ValuesFiles {
		documents, err := t.read(source, variables)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			more, isMapping := document.Value().(map[string]any)
			if !isMapping {
				return nil, fmt.Errorf("%s: a chart's values are a mapping of keys to values", document.Position())
			}
			values = mergeValues(values, more)
		}
	}
	return mergeValues(values, editTexts(h.Values, variables.fill)), nil
}

// mergeValues merges as Helm does. A null stays, since it takes a default away.
func mergeValues(base, over map[string]any) map[string]any {
	if len(over) == 0 {
		return base
	}
	merged := merge(base, over)
	for key, value := range over {
		inner, isMapping := value.(map[string]any)
		if under, wasMapping := base[key].(map[string]any); isMapping && wasMapping {
			merged[key] = mergeValues(under, inner)
		}
	}
	return merged
}

// Fill fills in the references of an object that a tool has made.
func (t *Target) Fill(object *unstructured.Unstructured, place Variables) {
	object.Object = editTexts(object.Object, Variables(merge(t.variables, place)).fill)
}

// KustomizeFolder is the path of Start.Kustomize.
func (t *Target) KustomizeFolder() (string, error) { return t.file(t.Start.Kustomize, t.naming()) }

// WithInstallation is the target with its chart, Kustomize folder or Start.Install replaced by the objects that those give.
func (t *Target) WithInstallation(objects []*unstructured.Unstructured) *Target {
	other := *t
	other.Start.Helm, other.Start.Kustomize, other.Start.Install = nil, "", nil
	other.Start.Manifests = slices.Concat([]Source{{objects: objects}}, t.Start.Manifests)
	return &other
}

// StartFiles lists the local chart, the values files and the Kustomize folder.
func (t *Target) StartFiles() []string {
	var paths []string
	for helm := t.Start.Helm; helm != nil; helm = helm.base {
		for _, source := range helm.ValuesFiles {
			files, _ := t.filesOf(source) // A run that needs a missing one fails.
			for _, file := range files {
				if path, err := filepath.Abs(file.path); err == nil {
					paths = append(paths, path)
				}
			}
		}
	}
	if helm := t.Start.Helm; helm != nil && helm.IsLocal() {
		paths = append(paths, t.naming().fill(helm.Chart))
	}
	if t.Start.Kustomize != "" {
		paths = append(paths, t.naming().fill(t.Start.Kustomize))
	}
	return paths
}
