package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
)

// admit does to new metadata what the API server does.
func (w *World) admit(meta *metav1.ObjectMeta) error {
	if meta.Name == "" && meta.GenerateName == "" {
		return errors.New("metadata.name or metadata.generateName is required")
	}
	if meta.Name == "" {
		const longestPrefix = 58
		meta.Name = meta.GenerateName[:min(len(meta.GenerateName), longestPrefix)] + w.nameSuffix()
	}
	if err := checkName(meta.Name); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(meta.Labels)) {
		if problems := slices.Concat(validation.IsQualifiedName(key), validation.IsValidLabelValue(meta.Labels[key])); len(problems) > 0 {
			return fmt.Errorf("metadata.labels: Invalid value: %q: %s", key+"="+meta.Labels[key], strings.Join(problems, "; "))
		}
	}
	meta.Namespace = cmp.Or(meta.Namespace, "default")
	meta.CreationTimestamp = w.stamp()
	meta.UID = types.UID(fmt.Sprintf("00000000-0000-4000-8000-%012x", w.version+1))
	return nil
}

func checkName(name string) error {
	if problems := validation.IsDNS1123Subdomain(name); problems != nil {
		return fmt.Errorf("metadata.name: Invalid value: %q: %s", name, strings.Join(problems, "; "))
	}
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
