package live

import (
	"context"
	"encoding/json"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/play"
)

// RemovePod implements play.Cluster.
func (s *stage) RemovePod(ctx context.Context, name, uid string, how play.Removal) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	client, options := s.clients.CoreV1().Pods(s.namespace), metav1.NewPreconditionDeleteOptions(uid)
	switch how {
	case play.Evict:
		return client.EvictV1(ctx, &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: s.namespace}, DeleteOptions: options})
	case play.ForceDelete:
		options.GracePeriodSeconds = new(int64(0))
	}
	return client.Delete(ctx, name, *options)
}

// DeleteWorkflow implements play.Cluster.
func (s *stage) DeleteWorkflow(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return s.dynamic.Resource(workflows).Namespace(s.namespace).Delete(ctx, name, inBackground())
}

// Patch implements play.Cluster.
func (s *stage) Patch(ctx context.Context, object *unstructured.Unstructured, merge map[string]any) error {
	resource, err := s.resourceOf(object)
	if err != nil {
		return err
	}
	patch, err := json.Marshal(merge)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_, err = resource.Patch(ctx, object.GetName(), types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}
