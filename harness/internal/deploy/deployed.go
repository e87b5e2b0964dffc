package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/e2e-framework/klient/wait"
)

// ErrRemoved marks a controller's end that was the cluster's doing, as when its node is drained.
var ErrRemoved = errors.New("the controller's pod was deleted")

// deployed is a controller that runs as Deployments. The cluster restarts it, so Start only waits.
type deployed struct {
	clients     kubernetes.Interface
	deployments []client.ObjectKey
	log         *Log
	stop        context.CancelFunc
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

func (*deployed) Confined() bool { return false }

func (d *deployed) Start(ctx context.Context) (<-chan error, error) {
	d.stop()
	var pods []corev1.Pod
	for _, key := range d.deployments {
		var own []corev1.Pod
		err := await(ctx, "the Deployment "+key.String(), func(ctx context.Context) (_ bool, err error) {
			own, err = d.readyPods(ctx, key)
			return err == nil, err
		})
		if err != nil {
			for _, pod := range own {
				d.copyLog(ctx, pod, false)
			}
			return nil, err
		}
		pods = append(pods, own...)
	}
	ctx, d.stop = context.WithCancel(context.WithoutCancel(ctx))
	died := make(chan error, len(pods))
	for _, pod := range pods {
		go d.copyLog(ctx, pod, true)
		go d.watch(ctx, pod, died)
	}
	return died, nil
}

func (d *deployed) Stop() { d.stop() }

func (d *deployed) readyPods(ctx context.Context, key client.ObjectKey) ([]corev1.Pod, error) {
	deployment, err := d.clients.AppsV1().Deployments(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	list, err := d.clients.CoreV1().Pods(key.Namespace).List(ctx, metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(deployment.Spec.Selector)})
	if err != nil {
		return nil, err
	}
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

func (d *deployed) copyLog(ctx context.Context, pod corev1.Pod, follow bool) {
	options := &corev1.PodLogOptions{Container: pod.Spec.Containers[0].Name, Follow: follow}
	if stream, err := d.clients.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, options).Stream(ctx); err == nil {
		_, _ = io.Copy(d.log, stream)
		_ = stream.Close()
	}
}

// watch reports the first time that a container of the pod ends, or that the pod is removed.
func (d *deployed) watch(ctx context.Context, started corev1.Pod, died chan<- error) {
	cause := wait.For(func(ctx context.Context) (bool, error) {
		pod, err := d.clients.CoreV1().Pods(started.Namespace).Get(ctx, started.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) || err == nil && pod.DeletionTimestamp != nil {
			return false, fmt.Errorf("%w (%s)", ErrRemoved, started.Name)
		}
		// After another error the pod is empty, and the next look decides.
		for i, container := range pod.Status.ContainerStatuses {
			if container.State.Running == nil || container.RestartCount != started.Status.ContainerStatuses[i].RestartCount {
				return false, fmt.Errorf("the container %s of the controller's pod %s ended", container.Name, pod.Name)
			}
		}
		return false, nil
	}, wait.WithContext(ctx), wait.WithInterval(500*time.Millisecond), wait.WithTimeout(0))
	if ctx.Err() == nil {
		died <- cause
	}
}
