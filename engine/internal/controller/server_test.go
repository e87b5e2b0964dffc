package controller

import (
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// server is an API server without watches. A controller's caches hold only what a test puts there, so they are always stale.
type server struct {
	t   *testing.T
	url string

	mu        sync.Mutex
	version   int
	workflows map[string]*api.Workflow
	pods      map[string]*corev1.Pod
	created   int
	// loseReply makes the next write of a workflow succeed, but be answered with an error.
	loseReply bool
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newServer(t *testing.T) *server {
	s := &server{t: t, workflows: map[string]*api.Workflow{}, pods: map[string]*corev1.Pod{}}
	const group = "/apis/" + api.APIVersion
	mux := http.NewServeMux()
	for pattern, handle := range map[string]func(*http.Request) (any, int){
		"GET " + group + "/workflows":                        s.listWorkflows,
		"GET " + group + "/namespaces/ns/workflows/{name}":   s.getWorkflow,
		"PATCH " + group + "/namespaces/ns/workflows/{name}": s.patchWorkflow,
		"PUT " + group + "/namespaces/ns/workflows/{name}":   s.putWorkflow,
		"GET /api/v1/namespaces/ns/pods":                     s.listPods,
		"POST /api/v1/namespaces/ns/pods":                    s.createPod,
		"PATCH /api/v1/namespaces/ns/pods/{name}":            func(r *http.Request) (any, int) { return s.pods[r.PathValue("name")], http.StatusOK },
		"GET /api/v1/namespaces/ns/pods/{name}":              func(r *http.Request) (any, int) { return s.pods[r.PathValue("name")], http.StatusOK },
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			body, code := handle(r)
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(code)
			must(w.Write(must(json.Marshal(body))))
		})
	}
	running := httptest.NewServer(mux)
	t.Cleanup(running.Close)
	s.url = running.URL
	return s
}

func failure(code int, reason metav1.StatusReason) (any, int) {
	return metav1.Status{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure, Code: int32(code), Reason: reason}, code
}

func (s *server) stamp(object metav1.Object) {
	s.version++
	object.SetResourceVersion(strconv.Itoa(s.version))
}

func (s *server) listWorkflows(*http.Request) (any, int) {
	var items []*api.Workflow
	for _, wf := range s.workflows {
		items = append(items, wf)
	}
	return map[string]any{"items": items}, http.StatusOK
}

func (s *server) getWorkflow(r *http.Request) (any, int) {
	if wf := s.workflows[r.PathValue("name")]; wf != nil {
		return wf, http.StatusOK
	}
	return failure(http.StatusNotFound, metav1.StatusReasonNotFound)
}

func (s *server) patchWorkflow(r *http.Request) (any, int) {
	old := s.workflows[r.PathValue("name")]
	return s.replace(old, must(jsonpatch.MergePatch(must(json.Marshal(old)), must(io.ReadAll(r.Body)))))
}

func (s *server) putWorkflow(r *http.Request) (any, int) {
	return s.replace(s.workflows[r.PathValue("name")], must(io.ReadAll(r.Body)))
}

// maxObjectBytes is etcd's limit.
const maxObjectBytes = 3 << 19

func (s *server) replace(old *api.Workflow, encoded []byte) (any, int) {
	if len(encoded) > maxObjectBytes {
		status := apierrors.NewInternalError(errors.New("etcdserver: request is too large")).ErrStatus
		status.APIVersion, status.Kind = "v1", "Status"
		return status, http.StatusInternalServerError
	}
	patched := &api.Workflow{}
	if err := json.Unmarshal(encoded, patched); err != nil {
		return failure(http.StatusBadRequest, metav1.StatusReasonBadRequest)
	}
	var sent struct {
		Status struct{ Nodes map[string]api.Node }
	}
	s.check(json.Unmarshal(encoded, &sent))
	patched.Status.Nodes = sent.Status.Nodes // a server does not inflate compressed ones
	if patched.ResourceVersion != old.ResourceVersion {
		return failure(http.StatusConflict, metav1.StatusReasonConflict)
	}
	s.stamp(patched)
	if s.workflows[old.Name] = patched; s.loseReply {
		s.loseReply = false
		return failure(http.StatusGatewayTimeout, metav1.StatusReasonTimeout)
	}
	return patched, http.StatusOK
}

func (s *server) listPods(*http.Request) (any, int) {
	list := corev1.PodList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PodList"}}
	for _, pod := range s.pods {
		list.Items = append(list.Items, *pod)
	}
	return list, http.StatusOK
}

func (s *server) createPod(r *http.Request) (any, int) {
	pod := &corev1.Pod{}
	if _, _, err := scheme.Codecs.UniversalDeserializer().Decode(must(io.ReadAll(r.Body)), nil, pod); err != nil {
		return failure(http.StatusBadRequest, metav1.StatusReasonBadRequest)
	}
	if s.pods[pod.Name] != nil {
		return failure(http.StatusConflict, metav1.StatusReasonAlreadyExists)
	}
	s.stamp(pod)
	pod.UID, s.pods[pod.Name], s.created = types.UID(pod.ResourceVersion), pod, s.created+1
	return pod, http.StatusCreated
}

// submit stores a workflow of one pod. Its spec starts with the given fields.
func (s *server) submit(name, fields string) {
	wf := &api.Workflow{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "ns", UID: types.UID(name)},
		Spec:       json.RawMessage(`{` + fields + `"entrypoint":"main","templates":[{"name":"main","container":{"image":"i","command":["true"]}}]}`),
	}
	s.stamp(wf)
	s.workflows[name] = wf
}

// start returns a new controller that has seen each workflow's name, and no pod.
func (s *server) start(options Options) *Controller {
	options.ExecutorImage, options.Log = "executor", slog.New(slog.DiscardHandler)
	c := must(New(&rest.Config{Host: s.url}, options))
	s.t.Cleanup(c.queue.ShutDown)
	for name := range s.workflows {
		s.check(c.workflows.GetStore().Add(seen(name)))
	}
	s.check(c.loadLedger(s.t.Context()))
	return c
}

func seen(name string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "ns", ResourceVersion: "1"}}
}

func (s *server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Error(err)
	}
}

func (s *server) reconcile(c *Controller, name string) error {
	return c.reconcile(s.t.Context(), cache.NewObjectName("ns", name))
}

func (s *server) count(phase api.Phase) (n int) {
	for _, wf := range s.workflows {
		if wf.Status.Phase == phase {
			n++
		}
	}
	return n
}
