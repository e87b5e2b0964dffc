package deploy

import (
	"context"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/e2e-framework/klient/wait"
)

// deployed is a controller that runs as the target's own Deployments.
type deployed struct {
	clients     kubernetes.Interface
	deployments []client.ObjectKey
	// model is the one of them that is the controller, or nil if they all count as that. It alone is ever scaled.
	model      *appsv1.Deployment
	isConfined bool
	log        *Log
	// stop ends the looking after it.
	stop context.CancelFunc
}

func newDeployed(config *rest.Config, objects []*unstructured.Unstructured, log *Log) (*deployed, error) {
	clients, err := kubernetes.NewForConfig(config)
	d := &deployed{clients: clients, log: log, stop: func() {}}
	for _, object := range objects {
		if object.GetKind() == "Deployment" {
			d.deployments = append(d.deployments, client.ObjectKeyFromObject(object))
		}
	}
	return d, err
}

func (d *deployed) Confined() bool { return d.isConfined }

func (d *deployed) Start(ctx context.Context) (<-chan error, error) {
	d.stop()
	if d.model != nil {
		if err := d.scale(ctx, ptr.Deref(d.model.Spec.Replicas, 1)); err != nil {
			return nil, err
		}
	}
	var pods []corev1.Pod
	for _, key := range d.deployments {
		var own []corev1.Pod
		err := await(ctx, "the Deployment "+key.String(), func(ctx context.Context) (_ bool, err error) {
			own, err = d.readyPods(ctx, key)
			return err == nil, err
		})
		if err != nil {
			for _, pod := range own {
				copyLog(ctx, d.clients, &pod, d.log, false)
			}
			return nil, err
		}
		if d.model == nil || key == client.ObjectKeyFromObject(d.model) {
			pods = append(pods, own...)
		}
	}
	ctx, d.stop = context.WithCancel(context.WithoutCancel(ctx))
	died := make(chan error, len(pods))
	for _, pod := range pods {
		go copyLog(ctx, d.clients, &pod, d.log, true)
		go d.watch(ctx, pod, died)
	}
	return died, nil
}

// Stop takes the pods away, so that the next start does not wait out the back-off of a crashed one.
func (d *deployed) Stop() {
	if d.stop(); d.model != nil {
		_ = d.halt(context.Background()) // Whoever needs it gone asks again.
	}
}

// halt returns once the controller has no pod.
func (d *deployed) halt(ctx context.Context) error {
	if err := d.scale(ctx, 0); err != nil {
		return err
	}
	key := client.ObjectKeyFromObject(d.model)
	return await(ctx, "the Deployment "+key.String()+" to stop", func(ctx context.Context) (bool, error) {
		pods, err := d.readyPods(ctx, key)
		return err == nil && len(pods) == 0, err
	})
}

func (d *deployed) scale(ctx context.Context, replicas int32) error {
	ctx, cancel := context.WithTimeout(ctx, requestWithin)
	defer cancel()
	patch := fmt.Appendf(nil, `{"spec": {"replicas": %d}}`, replicas)
	if _, err := d.clients.AppsV1().Deployments(d.model.Namespace).Patch(ctx, d.model.Name, types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
		return fmt.Errorf("scale the Deployment %s: %w", d.model.Name, err)
	}
	return nil
}

func (d *deployed) readyPods(ctx context.Context, key client.ObjectKey) ([]corev1.Pod, error) {
	deployment, err := d.clients.AppsV1().Deployments(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	list, err := d.clients.CoreV1().Pods(key.Namespace).List(ctx, metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(deployment.Spec.Selector)})
	if err != nil {
		return nil, err
	}
	// One that was evicted stays, beside its successor.
	list.Items = slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
	})
	for _, pod := range list.Items {
		if pod.DeletionTimestamp != nil {
			return list.Items, notYet("the old pod " + pod.Name + " is still there")
		}
		for _, container := range pod.Status.ContainerStatuses {
			if waiting := container.State.Waiting; waiting != nil {
				return list.Items, notYet(fmt.Sprintf("the pod %s is waiting: %s %s", pod.Name, waiting.Reason, waiting.Message))
			} else if !container.Ready {
				return list.Items, notYet("the pod " + pod.Name + " is not ready")
			}
		}
	}
	if !rolledOut(deployment) {
		return list.Items, notYet(fmt.Sprintf("it is not rolled out: %v", deployment.Status.Conditions))
	}
	return list.Items, nil
}

func rolledOut(deployment *appsv1.Deployment) bool {
	status, wanted := deployment.Status, *deployment.Spec.Replicas
	return status.ObservedGeneration >= deployment.Generation &&
		status.UpdatedReplicas == wanted && status.Replicas == wanted && status.AvailableReplicas == wanted
}

// watch reports the first time that a container of the pod ends, or that the pod is removed.
func (d *deployed) watch(ctx context.Context, started corev1.Pod, died chan<- error) {
	cause := wait.For(func(ctx context.Context) (bool, error) {
		pod, err := d.clients.CoreV1().Pods(started.Namespace).Get(ctx, started.Name, metav1.GetOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			return false, nil // The next look decides.
		} else if err != nil {
			return false, endOf(&started, true, nil)
		}
		return false, endOf(pod, false, started.Status.ContainerStatuses)
	}, wait.WithContext(ctx), wait.WithInterval(500*time.Millisecond), wait.WithTimeout(0))
	if ctx.Err() == nil {
		died <- cause
	}
}
