package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	apiruntime "k8s.io/apimachinery/pkg/runtime"

	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/target"
)

// ProxyCommand is the command of wfconform that serves one controller in the fault proxy's pod.
const ProxyCommand = "serve-proxy"

const proxyPod = "wfconform-proxy"

// findModel finds the controller's Deployment among the plan's objects, and has it keep to the plan's namespace.
func (p *Plan) findModel() error {
	described := p.target.Start.Deployment
	if described == nil {
		p.noModel = errors.New("the target has no `start.deployment`")
		return nil
	}
	found := map[string]*unstructured.Unstructured{} // Of two with one name, the later is applied over the earlier.
	for _, object := range p.objects {
		if object.GetKind() == "Deployment" && strings.HasSuffix(object.GetName(), described.Name) {
			found[cmp.Or(object.GetNamespace(), p.namespace)+"/"+object.GetName()] = object
		}
	}
	names := slices.Sorted(maps.Keys(found))
	if len(names) != 1 {
		p.noModel = fmt.Errorf("`start.deployment.name` is %q, which fits %d of the target's Deployments, not one", described.Name, len(names))
		return nil
	}
	object, model := found[names[0]], &appsv1.Deployment{}
	if err := apiruntime.DefaultUnstructuredConverter.FromUnstructured(object.Object, model); err != nil {
		return fmt.Errorf("read the Deployment %s: %w", names[0], err)
	} else if len(model.Spec.Template.Spec.Containers) == 0 || model.Spec.Selector == nil {
		return fmt.Errorf("the Deployment %s needs a container and a selector", names[0])
	}
	model.Namespace, p.model = cmp.Or(model.Namespace, p.namespace), model
	var command target.Command
	if _, err := p.target.Configure(&command, target.Setting{Args: described.Namespaced}, "", p.place(p.namespace)); err != nil || len(command.Args) == 0 {
		return err
	}
	confined, path := model.Spec.Template.Spec.Containers[0].DeepCopy(), []string{"spec", "template", "spec", "containers"}
	extend(confined, command)
	containers, _, _ := unstructured.NestedSlice(object.Object, path...)
	first, _ := containers[0].(map[string]any)
	return errors.Join(unstructured.SetNestedStringSlice(first, confined.Args, "args"), unstructured.SetNestedSlice(object.Object, containers, path...))
}

func (p *Plan) place(namespace string) target.Variables {
	return target.Variables{"namespace": namespace, "controllerNamespace": p.model.Namespace}
}

// manageDeployment looks after the controller among some objects, and starts the pod in which its copies have their proxies.
func (i *Installation) manageDeployment(ctx context.Context, p *Plan, objects []*unstructured.Unstructured, own *appsv1.Deployment, options Options) error {
	original, err := newDeployed(i.installer.GetConfig(), objects, options.Log)
	if err != nil {
		return err
	}
	original.model, i.NoPool = own, p.noModel
	i.Controller, i.Close = original, func() { original.stop() }
	if p.model != nil {
		i.Pool, i.NoPool = i.poolOfCopies(ctx, p, original)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case !options.Proxied:
		return nil
	case i.Pool == nil:
		return fmt.Errorf("--fault-proxy needs a copy of the controller, but %w", i.NoPool)
	}
	if err := original.halt(ctx); err != nil {
		return err
	}
	controller, _, err := i.Pool.launch(ctx, assignment{installer: i.installer, log: options.Log, lost: func(error) {}})
	if err == nil {
		i.Controller, i.Close = controller, controller.Close
	}
	return err
}

func (i *Installation) poolOfCopies(ctx context.Context, p *Plan, original *deployed) (*Pool, error) {
	// The proxy has the controller's rights and no more, and runs where the controller may.
	model := p.model.Spec.Template.Spec
	host, ip, err := i.startOwnPod(ctx, p.model.Namespace, proxyPod, corev1.Container{}, corev1.PodSpec{
		ServiceAccountName: cmp.Or(model.ServiceAccountName, model.DeprecatedServiceAccount), AutomountServiceAccountToken: new(true),
		NodeSelector: model.NodeSelector, Tolerations: model.Tolerations, ImagePullSecrets: model.ImagePullSecrets,
	})
	if err != nil {
		return nil, fmt.Errorf("the fault proxy's pod did not start: %w", err)
	}
	serve := func(ctx context.Context, in io.Reader, out io.Writer) error {
		return host.Run(ctx, []string{ownProgram, ProxyCommand, ip}, in, out)
	}
	trial := proxy.Connect(serve, func(error) {})
	defer trial.Close()
	if err := trial.Ping(); err != nil {
		return nil, err
	}
	rights, err := p.rightsInNamespace()
	if err != nil {
		return nil, err
	}
	described := p.target.Start.Deployment
	original.isConfined = len(described.Namespaced) > 0
	launch := func(ctx context.Context, a assignment) (proxied, proxy.Control, error) {
		if !original.isConfined {
			if err := original.halt(ctx); err != nil {
				return nil, nil, err
			}
		}
		c := &copied{assignment: a, plan: p, clients: original.clients, stop: func() {}}
		c.proxy = proxy.Connect(serve, func(cause error) { a.lost(fmt.Errorf("%w: %w", ErrRemoved, cause)) })
		return c, c.proxy, nil
	}
	// A burst of pods would set a kubelet so far back that every play under way ran out of time.
	turns := make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))
	return &Pool{target: p.target, installer: i.installer, settings: described.Settings, furniture: rights, launch: launch, turns: turns}, nil
}

// rightsInNamespace are the Roles and RoleBindings that the controller's manifests put into the plan's namespace, for any other.
// Without them a copy would be refused there, and seem to hang.
func (p *Plan) rightsInNamespace() ([]*unstructured.Unstructured, error) {
	objects, err := p.target.Manifests(p.target.Start.Manifests, target.Variables{"namespace": p.namespace})
	objects = slices.DeleteFunc(objects, func(object *unstructured.Unstructured) bool {
		return object.GetKind() != "Role" && object.GetKind() != "RoleBinding" || cmp.Or(object.GetNamespace(), p.namespace) != p.namespace
	})
	for _, object := range objects {
		object.SetNamespace("")
		object.SetName("controller-" + object.GetName()) // The namespace has its own, which may bear the same names.
		if role, _ := object.Object["roleRef"].(map[string]any); role["kind"] == "Role" {
			role["name"] = fmt.Sprint("controller-", role["name"])
		}
		subjects, _ := object.Object["subjects"].([]any)
		for _, entry := range subjects {
			if subject, _ := entry.(map[string]any); subject["kind"] == "ServiceAccount" && subject["namespace"] == nil {
				subject["namespace"] = p.namespace
			}
		}
	}
	return objects, err
}
