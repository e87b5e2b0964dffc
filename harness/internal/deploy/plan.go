// Package deploy installs a target's engine in a cluster, and looks after its controller.
package deploy

import (
	"context"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/e2e-framework/klient/k8s/resources"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/target"
)

// ClusterNews is how far behind a controller's death the news can be that the cluster's death caused it.
const ClusterNews = 300 * time.Millisecond

// Controller is an engine's controller that the harness has started.
type Controller interface {
	// Confined reports whether it keeps to its namespace, so that another can run beside it.
	Confined() bool
	// Start starts it, at first or after its end. The channel delivers the cause of its next death.
	Start(ctx context.Context) (<-chan error, error)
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
	// objects are in the order to apply them, the CRDs first.
	objects []*unstructured.Unstructured
	// model is the controller's Deployment as the target has it. It is nil, for the reason in noModel, where that is not known.
	model   *appsv1.Deployment
	noModel error
}

// NewPlan plans to run workflows in a namespace. The controller runs in the
// cluster if the target has manifests for it, and has no local one or the cluster has a real kubelet.
func NewPlan(t *target.Target, namespace string, realKubelet bool) (*Plan, error) {
	p := &Plan{target: t, namespace: namespace, inCluster: t.RunsInCluster(realKubelet)}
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
	crds, err := t.CRDs()
	if err != nil {
		return nil, err
	}
	objects, err := t.Manifests(sources, target.Variables{"namespace": namespace})
	if p.objects = append(crds, objects...); err == nil && p.inCluster {
		err = p.findModel()
	}
	return p, err
}

// InCluster reports whether the controller will run in the cluster.
func (p *Plan) InCluster() bool { return p.inCluster }

// Options say how the engine is installed, and how its controller runs.
type Options struct {
	// Labels go on each object that is created. Shared refuses to change any other.
	Labels map[string]string
	Shared bool
	// Sandbox finds the program that isolates its network.
	Sandbox func() (string, error)
	// Proxied sends its requests through a fault proxy, in which no fault is ever ordered.
	Proxied bool
	Log     *Log
	// ShellImage is busybox, or its mirror. The harness's own pods run on it.
	ShellImage string
}

// Installation is an engine in a cluster.
type Installation struct {
	// Controller serves the plan's namespace, once it is started.
	Controller Controller
	// Pool is nil, for the reason in NoPool, where no play can have a controller of its own.
	Pool   *Pool
	NoPool error
	// Close stops a local controller, and leaves one in the cluster to itself.
	Close func()

	installer  *installer
	shellImage string
	// joined is the namespace of the run whose own pods this one shares, or "".
	joined string
}

// Guest has installed nothing. It can Serve in a namespace that exists.
func Guest(config *rest.Config, namespace string, options Options) (*Installation, error) {
	config = rest.CopyConfig(config)
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	connection, err := resources.New(config)
	if err != nil {
		return nil, err
	}
	installer := &installer{Resources: connection, namespace: namespace, labels: options.Labels, shared: options.Shared}
	return &Installation{installer: installer, shellImage: options.ShellImage}, nil
}

// Install applies the plan.
func (p *Plan) Install(ctx context.Context, c cluster.Cluster, options Options) (*Installation, error) {
	i, err := Guest(c.RESTConfig(), p.namespace, options)
	if err != nil {
		return nil, err
	}
	if options.Shared {
		err = i.installer.checkVacant(ctx)
	}
	if err == nil {
		err = i.installer.install(ctx, p.objects)
	}
	if err != nil {
		return nil, fmt.Errorf("install the target %s: %w", p.target.Name, err)
	}
	if p.inCluster {
		err = i.manageDeployment(ctx, p, p.objects, p.model, options)
	} else {
		err = i.manageProcess(p, c, options)
	}
	return i, err
}

func (i *Installation) manageProcess(p *Plan, c cluster.Cluster, options Options) (err error) {
	controller := &local{
		assignment: assignment{installer: i.installer, log: options.Log}, server: i.installer.GetConfig().Host,
		target: p.target, place: target.Variables{"namespace": p.namespace, "kubeconfig": c.Kubeconfig()},
	}
	if isolate := p.target.Start.Local.IsolateNetwork; isolate != nil && *isolate {
		if controller.sandbox, err = options.Sandbox(); err != nil {
			return err
		}
	}
	i.Controller, i.Close = controller, controller.Close
	i.Pool = &Pool{target: p.target, installer: i.installer, settings: p.target.Start.Local.Settings, launch: (*controller).copyFor}
	if options.Proxied {
		return controller.throughProxy()
	}
	return nil
}
