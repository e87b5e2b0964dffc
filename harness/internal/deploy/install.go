package deploy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	apiwait "k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/e2e-framework/klient/k8s"
	"sigs.k8s.io/e2e-framework/klient/k8s/resources"
	"sigs.k8s.io/e2e-framework/klient/wait"
	"sigs.k8s.io/e2e-framework/klient/wait/conditions"
)

// readyWithin bounds each wait for something installed, and requestWithin one request.
const readyWithin, requestWithin = 2 * time.Minute, 30 * time.Second

type installer struct {
	*resources.Resources
	namespace string
	// labels go on what it creates. In a shared cluster it changes nothing else.
	labels map[string]string
	shared bool
}

const fieldOwner = client.FieldOwner("wfconform")

// in is the same installer for another namespace.
func (i *installer) in(namespace string) *installer {
	other := *i
	other.namespace = namespace
	return &other
}

func (i *installer) install(ctx context.Context, objects []*unstructured.Unstructured) error {
	namespace := reference("v1", "Namespace", i.namespace)
	for _, object := range slices.Concat([]*unstructured.Unstructured{namespace}, objects) {
		if err := i.apply(ctx, object); err != nil {
			return fmt.Errorf("apply %s %s: %w", object.GetKind(), object.GetName(), err)
		}
		if err := i.awaitHook(ctx, object); err != nil {
			return err
		}
	}
	for _, object := range objects {
		if object.GetKind() == "CustomResourceDefinition" {
			if err := await(ctx, "the CRD "+object.GetName()+" to be established", i.matches(object, isEstablished)); err != nil {
				return err
			}
		}
	}
	// The API server admits no pod before this exists.
	account := corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: i.namespace, Name: "default"}}
	return await(ctx, "the default service account", conditions.New(i.Resources).ResourcesFound(&corev1.ServiceAccountList{Items: []corev1.ServiceAccount{account}}))
}

// apply is server-side, as a full CRD is too large for the annotation that client-side apply keeps.
func (i *installer) apply(ctx context.Context, object *unstructured.Unstructured) error {
	connection := i.GetControllerRuntimeClient()
	var namespaced bool
	err := await(ctx, "its kind", func(context.Context) (_ bool, err error) {
		namespaced, err = connection.IsObjectNamespaced(object)
		return err == nil, err
	})
	if err != nil {
		return err
	}
	if !namespaced {
		object.SetNamespace("")
	} else if object.GetNamespace() == "" {
		object.SetNamespace(i.namespace)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// A write that is cut off may still take effect, after the clean-up has looked for it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestWithin)
	defer cancel()
	if object, err = i.withOwner(ctx, object); err != nil {
		return err
	}
	return connection.Apply(ctx, client.ApplyConfigurationFromUnstructured(object), fieldOwner, client.ForceOwnership)
}

// matches takes the condition for a list, as the one for a single object hides the API's errors.
func (i *installer) matches(object *unstructured.Unstructured, match func(k8s.Object) bool) apiwait.ConditionWithContextFunc {
	return conditions.New(i.Resources).ResourcesMatch(&unstructured.UnstructuredList{Items: []unstructured.Unstructured{*object.DeepCopy()}}, match)
}

func isEstablished(crd k8s.Object) bool {
	return hasCondition(crd.(*unstructured.Unstructured), "Established")
}

func hasCondition(object *unstructured.Unstructured, name string) bool {
	entries, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	return slices.ContainsFunc(entries, func(entry any) bool {
		condition, _ := entry.(map[string]any)
		return condition["type"] == name && condition["status"] == "True"
	})
}

// notYet is a state that waiting may mend.
type notYet string

func (n notYet) Error() string { return string(n) }

// await polls until a condition holds. After a time-out it says what the condition last found wrong.
func await(ctx context.Context, what string, condition apiwait.ConditionWithContextFunc) error {
	var last error = notYet("it has not happened")
	err := wait.For(func(ctx context.Context) (bool, error) {
		holds, err := condition(ctx)
		if errors.As(err, new(notYet)) || apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
			last, err = err, nil
		}
		return holds, err
	}, wait.WithContext(ctx), wait.WithImmediate(), wait.WithInterval(50*time.Millisecond), wait.WithTimeout(readyWithin))
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("after %s, %w", readyWithin, last)
	}
	if err != nil {
		return fmt.Errorf("wait for %s: %w", what, err)
	}
	return nil
}
