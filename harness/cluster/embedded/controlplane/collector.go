//go:build linux

package controlplane

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/metadata/metadatainformer"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/cache"
	"k8s.io/controller-manager/pkg/informerfactory"
	"k8s.io/kubernetes/pkg/controller/garbagecollector"
)

const (
	// discoveryPeriod is 30 s in a real cluster, where nobody uses a CRD the moment it is installed.
	discoveryPeriod = 500 * time.Millisecond
	// discoveryRounds is how many periods discovery may take to show a changed CRD.
	discoveryRounds = 20
	// idleDiscoveryRounds is the number of periods between two looks when no CRD has changed.
	idleDiscoveryRounds = 60
)

// startCollector starts the garbage collector.
func startCollector(ctx context.Context, c clients) error {
	metadataInformers := metadatainformer.NewSharedInformerFactory(c.metadata, 0)
	resources := &lazyDiscovery{ServerResourcesInterface: c.kube.Discovery()}
	resources.expectChange()
	definitions := metadataInformers.ForResource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	if _, err := definitions.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(any) { resources.expectChange() },
		UpdateFunc: func(_, _ any) { resources.expectChange() },
		DeleteFunc: func(any) { resources.expectChange() },
	}); err != nil {
		return fmt.Errorf("watch CRDs: %w", err)
	}
	metadataInformers.Start(ctx.Done())

	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(c.kube.Discovery()))
	collector, err := garbagecollector.NewGarbageCollector(ctx, c.kube, c.metadata, mapper,
		garbagecollector.DefaultIgnoredResources(), informerfactory.NewInformerFactory(c.informers, metadataInformers), started())
	if err != nil {
		return fmt.Errorf("make the garbage collector: %w", err)
	}
	go collector.Run(ctx, 4*workers, 30*time.Second)
	go collector.Sync(ctx, resources, discoveryPeriod)
	return nil
}

// lazyDiscovery repeats its last answer unless a CRD changed lately, so that a short period costs little.
type lazyDiscovery struct {
	discovery.ServerResourcesInterface
	// roundsLeft counts down. Above zero, every round looks.
	roundsLeft atomic.Int64
	last       []*metav1.APIResourceList
	lastErr    error
}

func (d *lazyDiscovery) expectChange() { d.roundsLeft.Store(discoveryRounds) }

func (d *lazyDiscovery) ServerPreferredResources() ([]*metav1.APIResourceList, error) {
	if left := d.roundsLeft.Add(-1); left > 0 || left%idleDiscoveryRounds == 0 || d.lastErr != nil {
		d.last, d.lastErr = d.ServerResourcesInterface.ServerPreferredResources()
	}
	return d.last, d.lastErr
}
