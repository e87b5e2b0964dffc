package deploy

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/target"
)

// Join is Install for one of several runs that share what another has installed by the same plan. It adds a namespace, and a copy of the
// controller that keeps to it, so that no run is blamed for a crash that another caused. The proxy's and the store's pods are shared.
func (p *Plan) Join(ctx context.Context, c cluster.Cluster, namespace string, options Options) (*Installation, error) {
	if p.model == nil {
		return nil, p.noModel
	}
	i, err := Guest(c.RESTConfig(), namespace, options)
	if err != nil {
		return nil, err
	}
	i.joined = p.namespace
	objects, err := p.target.Manifests(p.target.Setup.Namespace, target.Variables{"namespace": namespace})
	if err != nil {
		return nil, err
	}
	rights, err := p.rightsInNamespace()
	if err != nil {
		return nil, err
	}
	command, err := p.commandOfCopy(namespace)
	if err != nil {
		return nil, err
	}
	own := twinOf(p.model, metav1.ObjectMeta{Namespace: p.model.Namespace, Name: namespace}, command)
	own.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("Deployment"))
	manifest, err := runtime.DefaultUnstructuredConverter.ToUnstructured(own)
	if err != nil {
		return nil, err
	}
	controller := []*unstructured.Unstructured{{Object: manifest}}
	if err := i.installer.install(ctx, slices.Concat(objects, rights, controller)); err != nil {
		return nil, err
	}
	if err := i.manageDeployment(ctx, p, controller, own, options); err != nil {
		return nil, err
	}
	// The run that installed had a pool, so to skip what needs one would hide a fault.
	return i, i.NoPool
}
