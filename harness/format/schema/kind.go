package schema

import (
	"maps"
	"slices"
	"strings"
	"sync"

	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

// wellKnown has the kinds of the Workflow API, and those of Kubernetes' stable groups, by their bare names.
var wellKnown = sync.OnceValue(func() map[string]runtimeschema.GroupVersionKind {
	kinds := map[string]runtimeschema.GroupVersionKind{}
	for kind := range scheme.Scheme.AllKnownTypes() {
		// Of two with one name, such as Event, the core group's sorts first.
		if other, taken := kinds[kind.Kind]; kind.Version == "v1" && (!taken || kind.Group < other.Group) {
			kinds[kind.Kind] = kind
		}
	}
	for kind := range WorkflowKinds {
		kinds[kind] = runtimeschema.FromAPIVersionAndKind(WorkflowAPI, kind)
	}
	return kinds
})

// KindNames lists the kinds that [FindKind] knows without a group.
func KindNames() []string { return slices.Sorted(maps.Keys(wellKnown())) }

// FindKind reads `ConfigMap`, or `Widget.example.com`. The version is empty for a kind that is not well known.
func FindKind(text string) (runtimeschema.GroupVersionKind, bool) {
	name, group, hasGroup := strings.Cut(text, ".")
	if kind, isKnown := wellKnown()[name]; !hasGroup || isKnown && kind.Group == group {
		return kind, isKnown
	}
	return runtimeschema.GroupVersionKind{Group: group, Kind: name}, name != "" && group != ""
}

// Served describes an object as the API serves it, with its status.
func Served(kind runtimeschema.GroupVersionKind) Schema {
	if kind == runtimeschema.FromAPIVersionAndKind(WorkflowAPI, "Workflow") {
		return Named("Served")
	}
	return Manifest(kind.ToAPIVersionAndKind())
}
