package live

import (
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
)

// lacksForStore names the store or the repository that a scenario needs and cannot have here, or returns "".
func (n *Namespace) lacksForStore(ctx context.Context, s *scenario.Scenario) (string, error) {
	switch {
	case n.Store != nil:
		return "", nil
	case s.NeedsStore():
		return "the harness's own S3 server and HTTP endpoint, which this cluster does not have", nil
	case !s.NeedsRepository() || n.hasRepository.Load():
		return "", nil
	}
	repositories, err := n.clients.CoreV1().ConfigMaps(n.namespace).Get(ctx, store.RepositoriesName, metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
		return "", err
	}
	if err == nil && repositories.Data[repositories.Annotations[store.DefaultAnnotation]] != "" {
		return "", nil
	}
	return "a default artifact repository, which the installation does not have", nil
}

// noteRepository learns of a repository in the controller's own settings. The first play, the canary's, shows it.
func (n *Namespace) noteRepository(state *replay.State) {
	for _, workflow := range state.Workflows {
		found, _, _ := unstructured.NestedFieldNoCopy(state.Object(workflow.UID), "status", "artifactRepositoryRef", "artifactRepository")
		repository, _ := found.(map[string]any)
		if workflow.Setting("artifactRepositoryRef") == nil && slices.ContainsFunc(scenario.StorageKinds(), func(kind string) bool { return repository[kind] != nil }) {
			n.hasRepository.Store(true)
		}
	}
}

// OpenStore implements play.Store.
func (s *stage) OpenStore(ctx context.Context, plan store.Plan) (store.Place, error) {
	client := s.shared.Store
	if client == nil {
		return store.Place{}, errors.New("this cluster has no store of the harness's")
	}
	return client.Place, client.Open(ctx, plan, func(news store.News) { s.inbox.put(play.Observed(news)) }, s.inbox.fail)
}

// DisturbStore implements play.Store.
func (s *stage) DisturbStore(ctx context.Context, name string, fault scenario.StoreFault) error {
	return s.orderInStore(ctx, name, &fault)
}

// LiftStoreFault implements play.Store.
func (s *stage) LiftStoreFault(ctx context.Context, name string) error {
	return s.orderInStore(ctx, name, nil)
}

func (s *stage) orderInStore(ctx context.Context, name string, fault *scenario.StoreFault) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return s.shared.Store.Order(ctx, s.token, name, fault)
}

// dropFinalizers frees the deleted Workflows that wait for their artifacts to go, as after a failed deletion they would for ever.
// The harness's store removes a play's objects by itself. In an installation's own repository, that stays the engine's job.
func (s *stage) dropFinalizers(ctx context.Context, state *replay.State) error {
	if s.shared.Store == nil {
		return nil
	}
	var failures []error
	for _, workflow := range state.Workflows {
		if finalizers, _, _ := unstructured.NestedStringSlice(state.Object(workflow.UID), "metadata", "finalizers"); len(finalizers) == 0 {
			continue
		}
		patch := []byte(`{"metadata": {"finalizers": null}}`)
		_, err := s.dynamic.Resource(workflows).Namespace(s.namespace).Patch(ctx, workflow.Name, types.MergePatchType, patch, metav1.PatchOptions{})
		if !apierrors.IsNotFound(err) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}
