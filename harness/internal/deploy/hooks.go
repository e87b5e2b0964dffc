package deploy

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"

	"github.com/wfconform/wfconform/harness/programs"
)

var errHookFailed = errors.New("it failed")

// awaitHook waits until a Job or a Pod that is a chart's hook has succeeded, as Helm does before it goes on.
func (i *installer) awaitHook(ctx context.Context, object *unstructured.Unstructured) error {
	kind := object.GetKind()
	if _, isHook := object.GetAnnotations()["helm.sh/hook"]; !isHook || kind != "Job" && kind != "Pod" {
		return nil
	}
	err := await(ctx, "the chart's hook "+object.GetName(), func(ctx context.Context) (bool, error) {
		stored := reference(object.GetAPIVersion(), kind, object.GetName())
		if err := i.Get(ctx, object.GetName(), object.GetNamespace(), stored); err != nil {
			return false, err
		}
		phase, _, _ := unstructured.NestedString(stored.Object, "status", "phase")
		if phase == "Failed" || hasCondition(stored, "Failed") {
			return false, errHookFailed
		}
		return phase == "Succeeded" || hasCondition(stored, "Complete"), nil
	})
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w; `hooks: false` in start.helm leaves the hooks out%s", err, i.lastWords(ctx, object))
	}
	return err
}

// lastWords is the end of the log of a hook's pod, or why it has not started. It is empty if neither can be had.
func (i *installer) lastWords(ctx context.Context, hook *unstructured.Unstructured) string {
	clients, err := kubernetes.NewForConfig(i.GetConfig())
	if err != nil {
		return ""
	}
	pods, which := clients.CoreV1().Pods(hook.GetNamespace()), metav1.ListOptions{LabelSelector: "job-name=" + hook.GetName()}
	if hook.GetKind() == "Pod" {
		which = metav1.ListOptions{FieldSelector: "metadata.name=" + hook.GetName()}
	}
	list, err := pods.List(ctx, which)
	if err != nil || len(list.Items) == 0 {
		return ""
	}
	pod := list.Items[0]
	for _, container := range pod.Status.ContainerStatuses {
		if waiting := container.State.Waiting; waiting != nil {
			return fmt.Sprintf("\nits pod is waiting: %s %s", waiting.Reason, waiting.Message)
		}
	}
	log, _ := pods.GetLogs(pod.Name, &corev1.PodLogOptions{Container: pod.Spec.Containers[0].Name}).DoRaw(ctx)
	return "\n" + strings.Join(programs.LastLines(log), "\n")
}
