package live

import (
	"context"
	"io"
	"net/http"
	"path"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/json"
)

// quickWatch is a resource whose watch parses each event once. The dynamic client's parses it five times, which is a fifth of a run's own work.
type quickWatch struct {
	dynamic.ResourceInterface
	client rest.Interface
	path   string
}

// quickly takes all namespaces for "".
func (c *connection) quickly(resource schema.GroupVersionResource, namespace string) quickWatch {
	prefix := path.Join("/apis", resource.Group, resource.Version)
	if resource.Group == "" {
		prefix = path.Join("/api", resource.Version)
	}
	if namespace != "" {
		prefix = path.Join(prefix, "namespaces", namespace)
	}
	return quickWatch{c.dynamic.Resource(resource).Namespace(namespace), c.clients.CoreV1().RESTClient(), path.Join(prefix, resource.Resource)}
}

func (q quickWatch) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	options.Watch = true
	stream, err := q.client.Get().AbsPath(q.path).SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion).
		SetHeader("Accept", runtime.ContentTypeJSON).Stream(ctx)
	if err != nil {
		return nil, err
	}
	events := eventDecoder{stream, json.NewDecoderCaseSensitivePreserveInts(stream)}
	return watch.NewStreamWatcher(events, apierrors.NewClientErrorReporter(http.StatusInternalServerError, http.MethodGet, "ClientWatchDecoding")), nil
}

type eventDecoder struct {
	stream io.Closer
	json   json.Decoder
}

func (d eventDecoder) Decode() (watch.EventType, runtime.Object, error) {
	var event struct {
		Type   watch.EventType `json:"type"`
		Object map[string]any  `json:"object"`
	}
	err := d.json.Decode(&event)
	return event.Type, &unstructured.Unstructured{Object: event.Object}, err
}

func (d eventDecoder) Close() { _ = d.stream.Close() }
