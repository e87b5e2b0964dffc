//go:build linux

package controlplane

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	"k8s.io/client-go/metadata/metadatainformer"
	"k8s.io/controller-manager/pkg/informerfactory"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/certificates/rootcacertpublisher"
	"k8s.io/kubernetes/pkg/controller/clusterroleaggregation"
	"k8s.io/kubernetes/pkg/controller/namespace"
	"k8s.io/kubernetes/pkg/controller/resourcequota"
	"k8s.io/kubernetes/pkg/controller/serviceaccount"
	quotainstall "k8s.io/kubernetes/pkg/quota/v1/install"
)

const workers = 4

// started tells a controller that it need not wait for others before it starts its informers.
func started() <-chan struct{} {
	closed := make(chan struct{})
	close(closed)
	return closed
}

// startControllers starts the parts of kube-controller-manager that pods and namespaces depend on.
func startControllers(ctx context.Context, c clients, rootCA []byte) error {
	core := c.informers.Core().V1()
	accounts, err := serviceaccount.NewServiceAccountsController(klog.FromContext(ctx),
		core.ServiceAccounts(), core.Namespaces(), c.kube, serviceaccount.DefaultServiceAccountsControllerOptions())
	if err != nil {
		return fmt.Errorf("make the service account controller: %w", err)
	}
	publisher, err := rootcacertpublisher.NewPublisher(core.ConfigMaps(), core.Namespaces(), c.kube, rootCA)
	if err != nil {
		return fmt.Errorf("make the root CA publisher: %w", err)
	}
	namespaces := namespace.NewNamespaceController(ctx, c.kube, c.metadata,
		c.kube.Discovery().ServerPreferredNamespacedResources, core.Namespaces(), 5*time.Minute, corev1.FinalizerKubernetes)
	roles := clusterroleaggregation.NewClusterRoleAggregation(c.informers.Rbac().V1().ClusterRoles(), c.kube.RbacV1())

	go accounts.Run(ctx, workers)
	go publisher.Run(ctx, workers)
	go namespaces.Run(ctx, workers)
	go roles.Run(ctx, workers)
	return startQuotas(ctx, c)
}

// startQuotas starts the controller without which the API server ignores a ResourceQuota. It follows only pods and claims, which are watched anyway.
func startQuotas(ctx context.Context, c clients) error {
	configuration, err := quotainstall.NewQuotaConfigurationForControllers(generic.ListerFuncForResourceFunc(c.informers.ForResource), c.informers)
	if err != nil {
		return fmt.Errorf("configure quotas: %w", err)
	}
	followed := func() ([]*metav1.APIResourceList, error) {
		verbs := []string{"create", "list", "watch", "delete"}
		return []*metav1.APIResourceList{{GroupVersion: "v1", APIResources: []metav1.APIResource{
			{Name: "pods", Namespaced: true, Verbs: verbs}, {Name: "persistentvolumeclaims", Namespaced: true, Verbs: verbs},
		}}}, nil
	}
	quotas, err := resourcequota.NewController(ctx, &resourcequota.ControllerOptions{
		QuotaClient: c.kube.CoreV1(), ResourceQuotaInformer: c.informers.Core().V1().ResourceQuotas(),
		ResyncPeriod: controller.StaticResyncPeriodFunc(10 * time.Second), ReplenishmentResyncPeriod: controller.NoResyncPeriodFunc,
		Registry: generic.NewRegistry(configuration.Evaluators()), IgnoredResourcesFunc: configuration.IgnoredResources,
		DiscoveryFunc: followed, UpdateFilter: quotainstall.DefaultUpdateFilter(), InformersStarted: started(),
		InformerFactory: informerfactory.NewInformerFactory(c.informers, metadatainformer.NewSharedInformerFactory(c.metadata, 0)),
	})
	if err != nil {
		return fmt.Errorf("make the quota controller: %w", err)
	}
	go quotas.Run(ctx, workers)
	return nil
}
