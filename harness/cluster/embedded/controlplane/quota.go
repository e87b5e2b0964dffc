//go:build linux

package controlplane

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	"k8s.io/client-go/metadata/metadatainformer"
	"k8s.io/controller-manager/pkg/informerfactory"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/resourcequota"
	quotainstall "k8s.io/kubernetes/pkg/quota/v1/install"
)

// startQuotas starts the controller without which the API server ignores a ResourceQuota. It follows only pods, which the node watches anyway.
func startQuotas(ctx context.Context, c clients) error {
	configuration, err := quotainstall.NewQuotaConfigurationForControllers(generic.ListerFuncForResourceFunc(c.informers.ForResource), c.informers)
	if err != nil {
		return fmt.Errorf("configure quotas: %w", err)
	}
	onlyPods := func() ([]*metav1.APIResourceList, error) {
		pods := metav1.APIResource{Name: "pods", Namespaced: true, Verbs: []string{"create", "list", "watch", "delete"}}
		return []*metav1.APIResourceList{{GroupVersion: "v1", APIResources: []metav1.APIResource{pods}}}, nil
	}
	started := make(chan struct{})
	close(started)
	quotas, err := resourcequota.NewController(ctx, &resourcequota.ControllerOptions{
		QuotaClient: c.kube.CoreV1(), ResourceQuotaInformer: c.informers.Core().V1().ResourceQuotas(),
		ResyncPeriod: controller.StaticResyncPeriodFunc(10 * time.Second), ReplenishmentResyncPeriod: controller.NoResyncPeriodFunc,
		Registry: generic.NewRegistry(configuration.Evaluators()), IgnoredResourcesFunc: configuration.IgnoredResources,
		DiscoveryFunc: onlyPods, UpdateFilter: quotainstall.DefaultUpdateFilter(), InformersStarted: started,
		InformerFactory: informerfactory.NewInformerFactory(c.informers, metadatainformer.NewSharedInformerFactory(c.metadata, 0)),
	})
	if err != nil {
		return fmt.Errorf("make the quota controller: %w", err)
	}
	go quotas.Run(ctx, workers)
	return nil
}
