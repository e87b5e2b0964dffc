//go:build linux

package controlplane

import (
	"context"
	"sync"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/client/v3/kubernetes"
	"go.etcd.io/etcd/server/v3/etcdserver"
	"go.etcd.io/etcd/server/v3/etcdserver/api/v3client"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/cacher"
	"k8s.io/apiserver/pkg/storage/etcd3"
	"k8s.io/apiserver/pkg/storage/feature"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/storage/storagebackend/factory"
	"k8s.io/apiserver/pkg/storage/value/encrypt/identity"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/clock"
)

// localEtcd gives the API server its usual storage, but calls etcd as a library. gRPC would cost more than etcd's own work.
type localEtcd struct {
	server    *etcdserver.EtcdServer
	compactor etcd3.Compactor
}

func newLocalEtcd(ctx context.Context, server *etcdserver.EtcdServer) localEtcd {
	client := v3client.New(server)
	// Until it has seen etcd's version, the API server serves no consistent list from its cache.
	feature.DefaultFeatureSupportChecker.CheckClient(ctx, withEndpoint{client}, storage.RequestWatchProgress)
	feature.DefaultFeatureSupportChecker.MarkUnsupported(storage.RangeStream)
	return localEtcd{server, etcd3.NewCompactor(client, storagebackend.DefaultCompactInterval, clock.RealClock{}, nil)}
}

type withEndpoint struct{ *clientv3.Client }

func (withEndpoint) Endpoints() []string { return []string{"local"} }

// serve makes the resources of a getter use this etcd.
func (e localEtcd) serve(getter generic.RESTOptionsGetter) generic.RESTOptionsGetter {
	return localOptions{getter, e}
}

type localOptions struct {
	next generic.RESTOptionsGetter
	etcd localEtcd
}

func (o localOptions) GetRESTOptions(resource schema.GroupResource, example runtime.Object) (generic.RESTOptions, error) {
	options, err := o.next.GetRESTOptions(resource, example)
	options.Decorator = o.etcd.open
	return options, err
}

// open is a generic.StorageDecorator.
func (e localEtcd) open(
	config *storagebackend.ConfigForResource, prefix string, key func(runtime.Object) (string, error), newObject, newList func() runtime.Object,
	attributes storage.AttrFunc, triggers storage.IndexerFuncs, indexers *cache.Indexers,
) (storage.Interface, factory.DestroyFunc, error) {
	// A client each, as a request for a watch's progress goes to all watches of the client.
	client := &kubernetes.Client{Client: v3client.New(e.server)}
	client.Kubernetes = client
	versioner := storage.APIObjectVersioner{}
	store, err := etcd3.New(client, e.compactor, config.Codec, newObject, newList, config.Prefix, prefix, config.GroupResource,
		identity.NewEncryptCheckTransformer(), config.LeaseManagerConfig, etcd3.NewDefaultDecoder(config.Codec, versioner), versioner)
	if err != nil {
		return nil, nil, err
	}
	closeStore := func() {
		store.Close()
		_ = client.Close() // It only says that it was cancelled.
	}
	// As by default: there are many events, and few watch them.
	if config.GroupResource.Resource == "events" {
		return store, sync.OnceFunc(closeStore), nil
	}
	cached, err := cacher.NewCacherFromConfig(cacher.Config{
		Storage: store, Versioner: versioner, GroupResource: config.GroupResource, EventsHistoryWindow: config.EventsHistoryWindow,
		ResourcePrefix: prefix, KeyFunc: key, NewFunc: newObject, NewListFunc: newList, GetAttrsFunc: attributes,
		IndexerFuncs: triggers, Indexers: indexers, Codec: config.Codec,
	})
	if err != nil {
		closeStore()
		return nil, nil, err
	}
	delegator := cacher.NewCacheDelegator(cached, store)
	return delegator, sync.OnceFunc(func() {
		delegator.Stop()
		cached.Stop()
		closeStore()
	}), nil
}
