package world

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Errors of the world's API.
var (
	ErrNotFound    = errors.New("not found")
	ErrExists      = errors.New("already exists")
	ErrUnknownKind = errors.New("the simulation has no such kind")
)

type templateKey struct {
	name    string
	cluster bool
}

// Kinds lists what Create takes.
func Kinds() []string {
	return []string{"Workflow", "WorkflowTemplate", "ClusterWorkflowTemplate", "ConfigMap", "Secret"}
}

// Create stores an object, given as JSON, and returns its name.
func (w *World) Create(manifest []byte) (string, error) {
	var head metav1.PartialObjectMetadata
	if err := json.Unmarshal(manifest, &head); err != nil {
		return "", fmt.Errorf("reading the metadata: %w", err)
	}
	switch head.Kind {
	case "Workflow":
		wf := &api.Workflow{}
		if err := json.Unmarshal(manifest, wf); err != nil {
			return "", err
		}
		return w.submit(wf)
	case "WorkflowTemplate", "ClusterWorkflowTemplate":
		return head.Name, store(w.templates, templateKey{head.Name, head.Kind != "WorkflowTemplate"}, manifest)
	case "ConfigMap":
		defer w.retryPendingPods()
		return head.Name, store(w.configMaps, head.Name, manifest)
	case "Secret":
		defer w.retryPendingPods()
		return head.Name, store(w.secrets, head.Name, manifest)
	}
	return "", fmt.Errorf("%w: %q", ErrUnknownKind, head.Kind)
}

func store[K comparable, T any](objects map[K]*T, key K, manifest []byte) error {
	if _, taken := objects[key]; taken {
		return ErrExists
	}
	object := new(T)
	if err := json.Unmarshal(manifest, object); err != nil {
		return err
	}
	objects[key] = object
	return nil
}

// Patch applies a JSON merge patch to an object that Create stored.
func (w *World) Patch(kind, name string, merge []byte) error {
	switch kind {
	case "Workflow":
		return w.edit(name, func(wf *api.Workflow) (*api.Workflow, error) { return patched(wf, merge) })
	case "WorkflowTemplate", "ClusterWorkflowTemplate":
		return patch(w.templates, templateKey{name, kind != "WorkflowTemplate"}, merge)
	case "ConfigMap":
		defer w.Wake() // it may hold the limit of a semaphore
		defer w.retryPendingPods()
		return patch(w.configMaps, name, merge)
	case "Secret":
		defer w.retryPendingPods()
		return patch(w.secrets, name, merge)
	}
	return fmt.Errorf("%w: %q", ErrUnknownKind, kind)
}

func patch[K comparable, T any](objects map[K]*T, key K, merge []byte) error {
	if objects[key] == nil {
		return ErrNotFound
	}
	object, err := patched(objects[key], merge)
	if err == nil {
		objects[key] = object
	}
	return err
}

func patched[T any](object *T, merge []byte) (*T, error) {
	encoded, err := json.Marshal(object)
	if err == nil {
		encoded, err = jsonpatch.MergePatch(encoded, merge)
	}
	if err != nil {
		return nil, fmt.Errorf("patching: %w", err)
	}
	result := new(T)
	return result, json.Unmarshal(encoded, result)
}

// admit does to new metadata what the API server does.
func (w *World) admit(meta *metav1.ObjectMeta) error {
	if meta.Name == "" && meta.GenerateName == "" {
		return errors.New("metadata.name or metadata.generateName is required")
	}
	if meta.Name == "" {
		const longestPrefix = 58
		meta.Name = meta.GenerateName[:min(len(meta.GenerateName), longestPrefix)] + w.nameSuffix()
	}
	if problems := validation.IsDNS1123Subdomain(meta.Name); problems != nil {
		return fmt.Errorf("metadata.name: Invalid value: %q: %s", meta.Name, strings.Join(problems, "; "))
	}
	meta.Namespace = cmp.Or(meta.Namespace, "default")
	meta.CreationTimestamp = w.stamp()
	meta.UID = types.UID(fmt.Sprintf("00000000-0000-4000-8000-%012x", w.version+1))
	return nil
}

func (w *World) nameSuffix() string {
	const letters = "bcdfghjklmnpqrstvwxz2456789"
	suffix := make([]byte, 5)
	for i := range suffix {
		suffix[i] = letters[w.names.IntN(len(letters))]
	}
	return string(suffix)
}

// stamp is the time as the API stores it.
func (w *World) stamp() metav1.Time { return metav1.NewTime(w.Now().Truncate(time.Second)) }

func (w *World) nextVersion() string {
	w.version++
	return strconv.Itoa(w.version)
}

func sortedValues[T any](objects map[string]T) []T {
	values := make([]T, 0, len(objects))
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		values = append(values, objects[name])
	}
	return values
}
