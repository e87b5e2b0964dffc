// Package deploy installs a target's engine in a cluster, and looks after its controller.
package deploy

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/target"
)

// Controller is an engine's controller that the harness has started.
type Controller interface {
	// Offers reports whether Start can apply a setting.
	Offers(setting string) bool
	// Start starts it, at first or after its end. The channel delivers the cause of its next death.
	Start(ctx context.Context, settings map[string]string) (<-chan error, error)
	// Stop ends it, or stops looking after it.
	Stop()
}

// Plan is all that will be installed, read before any cluster starts so that a missing file costs no wait.
type Plan struct {
	// Images must be in the cluster.
	Images []cluster.Image

	target    *target.Target
	namespace string
	inCluster bool
	crds      []*unstructured.Unstructured
	objects   []*unstructured.Unstructured
}

// NewPlan plans to run workflows in a namespace. The controller runs in the
// cluster if that has a real kubelet and the target has manifests for it.
func NewPlan(t *target.Target, namespace string, realKubelet bool) (*Plan, error) {
	p := &Plan{target: t, namespace: namespace, inCluster: realKubelet && len(t.Start.Manifests) > 0}
	sources := slices.Concat(t.Setup.Cluster, t.Setup.Namespace)
	var err error
	switch {
	case p.inCluster:
		sources = append(sources, t.Start.Manifests...)
	case t.Start.Local == nil:
		return nil, fmt.Errorf("the target %s does not say how to start its controller on this cluster: give it `start.local`, or use --cluster existing", t.Name)
	default:
		if _, err = t.Controller(nil); err != nil {
			return nil, err
		}
	}
	if p.Images, err = t.LocalImages(); err != nil {
		return nil, err
	}
	if p.crds, err = t.CRDs(); err != nil {
		return nil, err
	}
	p.objects, err = t.Manifests(sources, target.Variables{"namespace": namespace})
	return p, err
}

// Install applies the plan, and returns the controller, which Start then awaits.
// sandbox finds the program that isolates a local controller's network.
func (p *Plan) Install(ctx context.Context, c cluster.Cluster, sandbox func() (string, error), log *Log) (Controller, error) {
	installer, err := newInstaller(c.RESTConfig(), p.namespace)
	if err != nil {
		return nil, err
	}
	if err := installer.install(ctx, p.crds, p.objects); err != nil {
		return nil, fmt.Errorf("install the target %s: %w", p.target.Name, err)
	}
	if p.inCluster {
		return newDeployed(installer, p.objects, log)
	}
	controller := &local{
		target: p.target, place: target.Variables{"namespace": p.namespace, "kubeconfig": c.Kubeconfig()},
		installer: installer, server: c.RESTConfig().Host, log: log,
	}
	if isolate := p.target.Start.Local.IsolateNetwork; isolate != nil && *isolate {
		controller.sandbox, err = sandbox()
	}
	return controller, err
}
