package harness

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/store"
	"github.com/wfconform/wfconform/harness/store/server"
	"github.com/wfconform/wfconform/harness/target"
)

// storeKeys are those of the real S3 server, or else new ones.
func (o Options) storeKeys() (server.Keys, error) {
	if o.shard != nil && o.shard.StoreKeys != nil {
		return *o.shard.StoreKeys, nil
	} else if o.S3Server == "" {
		return server.Keys{Access: rand.Text(), Secret: rand.Text()}, nil
	}
	keys := server.Keys{Access: os.Getenv(server.AccessKeyVariable), Secret: os.Getenv(server.SecretKeyVariable)}
	if o.Cluster != Embedded {
		return keys, errors.New("--s3-server needs --cluster embedded")
	} else if keys.Access == "" || keys.Secret == "" {
		return keys, fmt.Errorf("--s3-server needs the server's keys in %s and %s", server.AccessKeyVariable, server.SecretKeyVariable)
	}
	return keys, nil
}

// openStore starts the S3 server and the HTTP endpoint, and makes them the default artifact repository of each namespace.
func (e *environment) openStore(ctx context.Context, engine *deploy.Installation) error {
	shard := e.options.shard
	if shard != nil && shard.StoreKeys == nil {
		return nil // The run that started the Job has said why.
	} else if bringsRepository(e.options.Target, e.info.Namespace) {
		e.doWithoutStore(errors.New("the target has an artifact repository of its own"))
		return nil
	}
	err := engine.Furnish(ctx, e.storeKeys.Manifest())
	if err == nil && e.options.Cluster == Embedded {
		e.store, err = e.serveStore(ctx)
	} else if err == nil {
		if e.store, err = e.storeInPod(ctx, engine); err != nil && ctx.Err() == nil && shard == nil {
			e.doWithoutStore(err)
			return nil
		}
	}
	if err == nil {
		err = engine.Furnish(ctx, server.Repository(e.store.Place))
	}
	if err != nil {
		return fmt.Errorf("start the S3 server: %w", err)
	}
	return nil
}

// bringsRepository reports a target whose own repository the store would replace, or which would keep workflows from the store.
func bringsRepository(t *target.Target, namespace string) bool {
	objects, _ := t.Manifests(t.Setup.Namespace, target.Variables{"namespace": namespace}) // They have been installed.
	return t.Overlay.Spec["artifactRepositoryRef"] != nil || slices.ContainsFunc(objects, func(object *unstructured.Unstructured) bool {
		return object.GetKind() == "ConfigMap" && object.GetName() == store.RepositoriesName
	})
}

// serveStore serves on this machine's loopback address, which the embedded cluster's pods share.
func (e *environment) serveStore(ctx context.Context) (*server.Client, error) {
	served, err := server.New(ctx, server.Options{Keys: e.storeKeys, Upstream: e.options.S3Server})
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	e.closers = append(e.closers, stop)
	go func() { _ = served.Serve(life, listener) }() // Each play learns of a failure through its own connection.
	address := listener.Addr().String()
	return &server.Client{
		Place: store.Place{Endpoint: address, Bucket: served.Bucket()}, URL: "http://" + address,
		HTTP: &http.Client{Transport: &http.Transport{}}, Keys: e.storeKeys,
	}, nil
}

// doWithoutStore lets the run go on, since most scenarios need none.
func (e *environment) doWithoutStore(cause error) {
	e.options.Notify(fmt.Sprintf("the scenarios that need an S3 server or an HTTP endpoint will be skipped: %v", cause))
}

// storeInPod runs the store in the cluster. Pods reach it at its own address, and the harness through the API server.
func (e *environment) storeInPod(ctx context.Context, engine *deploy.Installation) (*server.Client, error) {
	ip, err := engine.Serve(ctx, server.PodName, server.Container())
	if err != nil {
		return nil, err
	}
	config := e.cluster.RESTConfig()
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	control := &server.Client{
		Place: store.Place{Endpoint: net.JoinHostPort(ip, strconv.Itoa(server.PodPort)), Bucket: server.Bucket},
		URL:   fmt.Sprintf("%s/api/v1/namespaces/%s/pods/%s:%d/proxy", config.Host, e.options.namespace(), server.PodName, server.PodPort),
		HTTP:  client, Keys: e.storeKeys,
	}
	// Some clusters keep their API server from their pods' ports.
	trial, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	if err := control.Open(trial, store.Plan{Token: "trial"}, func(store.News) {}, func(error) {}); err != nil {
		return nil, fmt.Errorf("reach the pod %s through the API server: %w", server.PodName, err)
	}
	return control, nil
}

// learnStore hides the store's keys, and shows the rest of the repository, which is the harness's own.
func (d *Driver) learnStore() {
	if client := d.environment.store; client != nil {
		d.secrets.Add(client.Keys.Access, client.Keys.Secret)
		d.secrets.AddStore(client.Place, server.Repository(client.Place).Object)
	}
}
