package deploy

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"

	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/target"
)

const (
	// lifeLabel is on the pod of a copy, and names its Deployment.
	lifeLabel = "wfconform/controller"
	// accountPath is where every client of Kubernetes looks for a pod's token.
	accountPath = "/var/run/secrets/kubernetes.io/serviceaccount"
)

// copied is a copy of the controller's Deployment that reaches the API server only through a fault proxy.
// Each of its lives is a new Deployment, so that no start waits for an old pod to go.
type copied struct {
	assignment
	plan    *Plan
	clients kubernetes.Interface
	proxy   *proxy.Remote
	// stop ends the present life.
	stop func()
}

func (c *copied) Confined() bool { return len(c.plan.target.Start.Deployment.Namespaced) > 0 }

// commandOfCopy is what a copy for a namespace adds to the controller's command.
func (p *Plan) commandOfCopy(namespace string) (command target.Command, err error) {
	described := p.target.Start.Deployment
	_, err = p.target.Configure(&command, target.Setting{Args: slices.Concat(described.Args, described.Namespaced), Env: described.Env}, "", p.place(namespace))
	return command, err
}

func (c *copied) Start(ctx context.Context) (<-chan error, error) {
	t, described, place := c.plan.target, c.plan.target.Start.Deployment, c.plan.place(c.installer.namespace)
	command, err := c.plan.commandOfCopy(c.installer.namespace)
	if err == nil {
		err = c.configure(ctx, t, described.Settings, &command, place, commandOf(c.plan.model.Spec.Template.Spec.Containers[0])...)
	}
	if err != nil {
		return nil, err
	}
	access, err := c.proxy.Admit()
	if err != nil {
		return nil, err
	}
	meta := metav1.ObjectMeta{Namespace: c.plan.model.Namespace, Name: "wfconform-copy-" + rand.String(8), Labels: c.installer.labels}
	secrets, deployments := c.clients.CoreV1().Secrets(meta.Namespace), c.clients.AppsV1().Deployments(meta.Namespace)
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	c.stop = sync.OnceFunc(func() {
		// A kubelet sends SIGTERM first. Cut off, the controller can make no use of that warning.
		end()
		c.proxy.CutOff()
		ctx, cancel := context.WithTimeout(context.Background(), requestWithin)
		defer cancel()
		// What stays can do nothing, and goes with the installation.
		_, _ = deployments.Delete(ctx, meta.Name, metav1.DeleteOptions{}), secrets.Delete(ctx, meta.Name, metav1.DeleteOptions{})
	})
	// A create that is cut off may still take effect, after Stop has looked for it.
	ctx, cancel := context.WithTimeout(life, requestWithin)
	defer cancel()
	account := map[string][]byte{"token": []byte(access.Token), "ca.crt": access.CA, "namespace": []byte(meta.Namespace)}
	if _, err = secrets.Create(ctx, &corev1.Secret{ObjectMeta: meta, Data: account, Immutable: new(true)}, metav1.CreateOptions{}); err == nil {
		_, err = deployments.Create(ctx, copyOf(c.plan.model, meta, command, access), metav1.CreateOptions{})
	}
	if err != nil {
		return nil, fmt.Errorf("make a copy of the Deployment %s: %w", c.plan.model.Name, err)
	}
	died := make(chan error, 1)
	go func() {
		cause := c.awaitEnd(life, meta)
		if life.Err() != nil {
			return
		}
		if err := c.proxy.Ping(); err != nil {
			cause = fmt.Errorf("%w: %w", ErrRemoved, err)
		}
		died <- cause
	}()
	return died, nil
}

func (c *copied) Stop() { c.stop() }

func (c *copied) Close() {
	c.stop()
	c.proxy.Close()
}

// awaitEnd follows the pod and its log, and says how it ended.
func (c *copied) awaitEnd(ctx context.Context, life metav1.ObjectMeta) error {
	pods := cache.NewFilteredListWatchFromClient(c.clients.CoreV1().RESTClient(), "pods", life.Namespace, func(options *metav1.ListOptions) {
		options.LabelSelector = lifeLabel + "=" + life.Name
	})
	var logged chan struct{}
	_, cause := watchtools.UntilWithSync(ctx, pods, &corev1.Pod{}, nil, func(event watch.Event) (bool, error) {
		pod, isPod := event.Object.(*corev1.Pod)
		if !isPod {
			return false, nil
		}
		hasRun := func(s corev1.ContainerStatus) bool {
			return s.Name == pod.Spec.Containers[0].Name && s.ContainerID != ""
		}
		if logged == nil && slices.ContainsFunc(pod.Status.ContainerStatuses, hasRun) {
			logged = make(chan struct{})
			go func() {
				defer close(logged)
				copyLog(ctx, c.clients, pod, c.log, true)
			}()
		}
		return false, endOf(pod, event.Type == watch.Deleted, nil)
	})
	// Its last words say why.
	select {
	case <-logged:
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return cause
}

// twinOf is a Deployment of one of the model's pods, with more on its command line.
func twinOf(model *appsv1.Deployment, meta metav1.ObjectMeta, command target.Command) *appsv1.Deployment {
	template, own := *model.Spec.Template.DeepCopy(), labels.Set{lifeLabel: meta.Name}
	// The model must not take the pod for one of its own.
	for key := range model.Spec.Selector.MatchLabels {
		delete(template.Labels, key)
	}
	for _, requirement := range model.Spec.Selector.MatchExpressions {
		delete(template.Labels, requirement.Key)
	}
	template.Labels = labels.Merge(template.Labels, own)
	extend(&template.Spec.Containers[0], command)
	return &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{Selector: metav1.SetAsLabelSelector(own), Template: template}}
}

// copyOf is the Deployment of one life. Its images are the model's. The Secret of the same name stands in for its service account.
func copyOf(model *appsv1.Deployment, meta metav1.ObjectMeta, command target.Command, access proxy.Access) *appsv1.Deployment {
	twin := twinOf(model, meta, command)
	pod := &twin.Spec.Template.Spec
	pod.AutomountServiceAccountToken, pod.TerminationGracePeriodSeconds = new(false), new(int64(0))
	// What keeps replicas apart would leave a copy with no node.
	if pod.TopologySpreadConstraints = nil; pod.Affinity != nil {
		pod.Affinity.PodAntiAffinity = nil
	}
	pod.Volumes = append(pod.Volumes, corev1.Volume{Name: meta.Name, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: meta.Name}}})
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			container := &containers[i]
			extend(container, target.Command{Env: []string{"KUBERNETES_SERVICE_HOST=" + access.Host, "KUBERNETES_SERVICE_PORT=" + access.Port}})
			container.VolumeMounts = append(
				slices.DeleteFunc(container.VolumeMounts, func(m corev1.VolumeMount) bool { return strings.TrimSuffix(m.MountPath, "/") == accountPath }),
				corev1.VolumeMount{Name: meta.Name, MountPath: accountPath, ReadOnly: true})
			// An ordered fault may well make it look unhealthy.
			container.LivenessProbe, container.ReadinessProbe, container.StartupProbe = nil, nil, nil
			// Dozens must fit on one node, and each has one scenario to serve.
			container.Ports = nil
			container.Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("1Mi")}
		}
	}
	return twin
}

// extend adds arguments and sets variables, as text: a kubelet would expand $(NAME) in them.
func extend(container *corev1.Container, command target.Command) {
	literal := strings.NewReplacer("$", "$$").Replace
	for _, arg := range command.Args {
		container.Args = append(container.Args, literal(arg))
	}
	for _, variable := range command.Env {
		name, value, _ := strings.Cut(variable, "=")
		container.Env = append(slices.DeleteFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == name }), corev1.EnvVar{Name: name, Value: literal(value)})
	}
}
