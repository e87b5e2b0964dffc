// Package locks decides who gets a mutex, a semaphore or a turn under the controller's parallelism.
// The only record is each workflow's status, so a restart loses no holder and no place in a queue.
package locks

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Lock is a mutex or a semaphore, with the number of holders that it admits.
type Lock struct {
	Name  string
	Limit int
	Kind  decision.Fact
}

// Resolve returns the locks that a workflow of the namespace, or one of its templates, asks for.
func Resolve(written *api.Synchronization, scope *vars.Scope, namespace string, configMap func(namespace, name string) *corev1.ConfigMap) ([]Lock, error) {
	sync, err := vars.SubstituteIn(scope, written.Listed())
	if err != nil {
		return nil, err
	}
	var locks []Lock
	for _, semaphore := range sync.Semaphores {
		home, ref := cmp.Or(semaphore.Namespace, namespace), semaphore.ConfigMapKeyRef
		limit, err := semaphoreLimit(configMap(home, ref.Name), ref)
		if err != nil {
			return nil, err
		}
		locks = append(locks, Lock{home + "/ConfigMap/" + ref.Name + "/" + ref.Key, limit, decision.Semaphore})
	}
	for _, mutex := range sync.Mutexes {
		if mutex.Name == "" {
			return nil, errors.New("a mutex needs a name")
		}
		locks = append(locks, Lock{cmp.Or(mutex.Namespace, namespace) + mutexInfix + mutex.Name, 1, decision.Mutex})
	}
	return locks, nil
}

func semaphoreLimit(configMap *corev1.ConfigMap, ref api.ConfigMapKey) (int, error) {
	if configMap == nil {
		return 0, fmt.Errorf("configmaps %q not found", ref.Name)
	}
	text, ok := configMap.Data[ref.Key]
	if !ok {
		return 0, fmt.Errorf("Sync configuration key '%s' not found in ConfigMap", ref.Key) //nolint:staticcheck // Argo's wording
	}
	limit, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0, fmt.Errorf("the limit in key '%s' of ConfigMap '%s': %w", ref.Key, ref.Name, err)
	}
	return limit, nil
}
