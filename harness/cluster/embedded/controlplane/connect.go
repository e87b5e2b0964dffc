//go:build linux

package controlplane

import (
	"context"
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/record"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
	"github.com/wfconform/wfconform/harness/internal/pki"
)

// clients are the connections and caches that every component shares.
type clients struct {
	kube      kubernetes.Interface
	metadata  metadata.Interface
	informers informers.SharedInformerFactory
	events    record.EventBroadcaster
}

// recorder writes events in the background, and drops those that it cannot keep up with.
func (c clients) recorder(component string) record.EventRecorder {
	return c.events.NewRecorder(scheme.Scheme, corev1.EventSource{Component: component})
}

// connect writes the administrator's kubeconfig, and makes clients from it.
func connect(server string, credentials *pki.Credentials, api *genericserver.GenericAPIServer) (clients, error) {
	kubeconfig := credentials.Kubeconfig("wfconform-embedded", server)
	if err := clientcmd.WriteToFile(kubeconfig, wire.KubeconfigName); err != nil {
		return clients{}, fmt.Errorf("write the kubeconfig: %w", err)
	}
	config, err := clientcmd.NewDefaultClientConfig(kubeconfig, nil).ClientConfig()
	if err != nil {
		return clients{}, fmt.Errorf("load the kubeconfig: %w", err)
	}
	config.QPS = -1
	config.ContentType = runtime.ContentTypeProtobuf
	config.DisableCompression = true
	config.WarningHandler = rest.NoWarnings{}
	config.Wrap(func(network http.RoundTripper) http.RoundTripper {
		return direct{handler: api.Handler, token: api.LoopbackClientConfig.BearerToken, network: network}
	})
	kube, err := kubernetes.NewForConfig(config)
	if err != nil {
		return clients{}, fmt.Errorf("make a client: %w", err)
	}
	meta, err := metadata.NewForConfig(config)
	if err != nil {
		return clients{}, fmt.Errorf("make a metadata client: %w", err)
	}
	events := record.NewBroadcaster()
	events.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: kube.CoreV1().Events(metav1.NamespaceAll)})
	return clients{kube: kube, metadata: meta, informers: informers.NewSharedInformerFactory(kube, 0), events: events}, nil
}

func (c clients) awaitAPIServer(ctx context.Context) error {
	return await(ctx, func(ctx context.Context) error {
		return c.kube.Discovery().RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
	})
}

// awaitDefaultNamespace returns once a pod could be created and run there.
func (c clients) awaitDefaultNamespace(ctx context.Context) error {
	return await(ctx, func(ctx context.Context) error {
		core := c.kube.CoreV1()
		if _, err := core.ServiceAccounts(metav1.NamespaceDefault).Get(ctx, "default", metav1.GetOptions{}); err != nil {
			return err
		}
		_, err := core.ConfigMaps(metav1.NamespaceDefault).Get(ctx, "kube-root-ca.crt", metav1.GetOptions{})
		return err
	})
}

func await(ctx context.Context, try func(context.Context) error) error {
	if err := wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		return try(ctx) == nil, nil
	}); err != nil {
		return context.Cause(ctx)
	}
	return nil
}
