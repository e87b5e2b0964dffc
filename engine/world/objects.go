package world

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
)

// Errors of the world's API.
var (
	ErrNotFound    = errors.New("not found")
	ErrExists      = errors.New("already exists")
	ErrUnknownKind = errors.New("the simulation has no such kind")
)

// objectKey names a stored object other than a Workflow or a Pod.
type objectKey struct{ kind, name string }

func (k objectKey) compare(other objectKey) int {
	return cmp.Or(cmp.Compare(k.kind, other.kind), cmp.Compare(k.name, other.name))
}

// decodable checks, for each such kind, that some JSON is of that kind.
var decodable = map[string]func([]byte) error{
	"WorkflowTemplate": decodes[api.WorkflowTemplate], "ClusterWorkflowTemplate": decodes[api.WorkflowTemplate],
	"ConfigMap": decodes[corev1.ConfigMap], "Secret": decodes[corev1.Secret], "ServiceAccount": decodes[corev1.ServiceAccount],
	"PersistentVolumeClaim": decodes[corev1.PersistentVolumeClaim], "PodDisruptionBudget": decodes[policyv1.PodDisruptionBudget],
	"ResourceQuota":      decodes[corev1.ResourceQuota],
	api.KindCronWorkflow: decodes[api.CronWorkflow],
}

func decodes[T any](manifest []byte) error { return json.Unmarshal(manifest, new(T)) }

// Kinds lists what Create takes.
func Kinds() []string { return append(slices.Sorted(maps.Keys(decodable)), "Workflow") }

// Create stores an object, given as JSON, and returns its name.
func (w *World) Create(manifest []byte) (string, error) {
	var object api.Workflow // Any object decodes as one.
	if err := json.Unmarshal(manifest, &object); err != nil {
		return "", fmt.Errorf("reading the metadata: %w", err)
	}
	switch key := (objectKey{object.Kind, object.Name}); {
	case key.kind == "Workflow":
		return w.submit(&object)
	case decodable[key.kind] == nil:
		return "", fmt.Errorf("%w: %q", ErrUnknownKind, key.kind)
	case w.objects[key] != nil:
		return "", ErrExists
	case key.kind == api.KindCronWorkflow && checkName(key.name) != nil: // Its workflows are named after it.
		return "", checkName(key.name)
	default:
		other, err := decodeObject(manifest)
		if err != nil {
			return "", err
		}
		return key.name, w.add(other)
	}
}

// stored returns nil if there is no such object.
func stored[T any](w *World, kind, name string) (object *T) {
	_ = json.Unmarshal(w.manifest(objectKey{kind, name}), &object) // What is stored was decodable.
	return object
}

// Patch applies a JSON merge patch to an object that Create stored.
func (w *World) Patch(kind, name string, merge []byte) error {
	if kind == "Workflow" {
		return w.edit(name, func(wf *api.Workflow) (*api.Workflow, error) { return patched(wf, merge) })
	}
	old, err := w.getObject(objects.Ref{Kind: kind, Name: name})
	if err != nil {
		return ErrNotFound
	}
	return w.patchObject(old, types.MergePatchType, merge)
}

func patched(wf *api.Workflow, merge []byte) (*api.Workflow, error) {
	encoded, err := json.Marshal(wf)
	if err == nil {
		encoded, err = jsonpatch.MergePatch(encoded, merge)
	}
	if err != nil {
		return nil, fmt.Errorf("patching: %w", err)
	}
	result := &api.Workflow{}
	return result, json.Unmarshal(encoded, result)
}
