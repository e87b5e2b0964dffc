package harness

import (
	"context"

	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/internal/live"
	"github.com/wfconform/wfconform/harness/target"
)

// RunLabel is on everything that a driver creates. Its value is the run's id.
const RunLabel = cleanup.RunLabel

// onlyWithStore marks a manifest that only the scenarios of the harness's store need. Those never run on an existing cluster.
const onlyWithStore = "wfconform/only-with-store"

// Manifests is the YAML of what a namespace of an existing cluster needs: a service account and
// Role for the driver, and whatever the target's workflows need.
func Manifests(t *target.Target, namespace string) (string, error) {
	objects, err := t.Manifests(t.Setup.Namespace, target.Variables{"namespace": namespace})
	if err != nil {
		return "", err
	}
	text := live.Role
	for _, object := range objects {
		if object.GetAnnotations()[onlyWithStore] == "true" {
			continue
		}
		encoded, err := yaml.Marshal(object.Object)
		if err != nil {
			return "", err
		}
		text += "---\n" + string(encoded)
	}
	return text, nil
}

// Clean deletes what ended runs left, of those whose heartbeat was in a namespace. With an id it takes
// only that run. It says what it does, a sentence at a time.
func Clean(ctx context.Context, c cluster.Cluster, namespace, id string, say func(string)) error {
	return cleanup.Clean(ctx, c.RESTConfig(), namespace, id, say)
}
