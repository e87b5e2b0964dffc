//go:build linux

package controlplane

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/controller/certificates/rootcacertpublisher"
	"k8s.io/kubernetes/pkg/controller/clusterroleaggregation"
	"k8s.io/kubernetes/pkg/controller/namespace"
	"k8s.io/kubernetes/pkg/controller/serviceaccount"
)

const workers = 4

// clients are the connections and caches that every component shares.
type clients struct {
	kube      kubernetes.Interface
	metadata  metadata.Interface
	informers informers.SharedInformerFactory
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
