package deploy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/e2e-framework/klient"
	"sigs.k8s.io/e2e-framework/klient/wait"
)

// readyWithin bounds each wait for something installed.
const readyWithin = 2 * time.Minute

type installer struct {
	client.Client
	config    *rest.Config
	namespace string
	// labels go on what it creates. In a shared cluster it changes nothing else.
	labels map[string]string
	shared bool
}

const fieldOwner = client.FieldOwner("wfconform")

func newInstaller(config *rest.Config, namespace string) (*installer, error) {
	// Without a logger, controller-runtime prints a stack trace after half a minute.
	ctrllog.SetLogger(logr.Discard())
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	connection, err := klient.New(config)
	if err != nil {
		return nil, err
	}
	return &installer{Client: connection.Resources().GetControllerRuntimeClient(), config: config, namespace: namespace}, nil
}

// in is the same installer for another namespace.
func (i *installer) in(namespace string) *installer {
	other := *i
	other.namespace = namespace
	return &other
}

func (i *installer) install(ctx context.Context, crds, objects []*unstructured.Unstructured) error {
	namespace := reference("v1", "Namespace", i.namespace)
	for _, object := range slices.Concat([]*unstructured.Unstructured{namespace}, crds, objects) {
		if err := i.apply(ctx, object); err != nil {
			return fmt.Errorf("apply %s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	for _, object := range slices.Concat(crds, objects) {
		if object.GetKind() == "CustomResourceDefinition" {
			if err := await(ctx, "the CRD "+object.GetName(), func(ctx context.Context) error { return i.established(ctx, object) }); err != nil {
				return err
			}
		}
	}
	// The API server admits no pod before this exists.
	return await(ctx, "the default service account", func(ctx context.Context) error {
		return i.Get(ctx, client.ObjectKey{Namespace: i.namespace, Name: "default"}, &corev1.ServiceAccount{})
	})
}

// apply is server-side, as a full CRD is too large for the annotation that client-side apply keeps.
func (i *installer) apply(ctx context.Context, object *unstructured.Unstructured) error {
	var namespaced bool
	err := await(ctx, "its kind", func(context.Context) (err error) {
		namespaced, err = i.IsObjectNamespaced(object)
		return err
	})
	if err != nil {
		return err
	}
	if namespaced && object.GetNamespace() == "" {
		object.SetNamespace(i.namespace)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// A write that is cut off may still take effect, after the clean-up has looked for it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readyWithin/4)
	defer cancel()
	if object, err = i.withOwner(ctx, object); err != nil {
		return err
	}
	return i.Apply(ctx, client.ApplyConfigurationFromUnstructured(object), fieldOwner, client.ForceOwnership)
}

func (i *installer) established(ctx context.Context, crd *unstructured.Unstructured) error {
	stored := &unstructured.Unstructured{}
	stored.SetGroupVersionKind(crd.GroupVersionKind())
	if err := i.Get(ctx, client.ObjectKeyFromObject(crd), stored); err != nil {
		return err
	}
	conditions, _, _ := unstructured.NestedSlice(stored.Object, "status", "conditions")
	for _, entry := range conditions {
		if condition, _ := entry.(map[string]any); condition["type"] == "Established" && condition["status"] == "True" {
			return nil
		}
	}
	return notYet("it is not established")
}

// notYet is a state that waiting may mend.
type notYet string

func (n notYet) Error() string { return string(n) }

// await polls until check passes. Unlike e2e-framework's own conditions it
// gives up on an API error, and after a time-out it says what was wrong.
func await(ctx context.Context, what string, check func(context.Context) error) error {
	var last error
	err := wait.For(func(ctx context.Context) (bool, error) {
		err := check(ctx)
		if errors.As(err, new(notYet)) || apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
			last = err
			return false, nil
		}
		return err == nil, err
	}, wait.WithContext(ctx), wait.WithImmediate(), wait.WithInterval(50*time.Millisecond), wait.WithTimeout(readyWithin))
	if errors.Is(err, context.DeadlineExceeded) && last != nil {
		err = fmt.Errorf("after %s, %w", readyWithin, last)
	}
	if err != nil {
		return fmt.Errorf("wait for %s: %w", what, err)
	}
	return nil
}
