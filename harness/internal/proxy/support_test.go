package proxy_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/proxy"
	"github.com/wfconform/wfconform/harness/scenario"
)

const (
	token    = "tkn"
	workflow = "w-" + token
	// patience only turns a hang into a failure. moment is long enough for what is not held to get through.
	patience, moment = 30 * time.Second, 100 * time.Millisecond
)

// rig is client-go, a proxy, and a stand-in for the API server that notes what reaches it.
type rig struct {
	gomega.Gomega
	proxy  *proxy.Proxy
	config *rest.Config
	pods   corev1client.PodInterface
	// events feeds the open watch with the resource versions of changes.
	events chan int

	mutex         sync.Mutex
	reached, news []string
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{Gomega: gomega.NewWithT(t), events: make(chan int)}
	r.SetDefaultEventuallyTimeout(patience)
	r.SetDefaultConsistentlyDuration(moment)
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	var err error
	r.proxy, err = proxy.Start(&rest.Config{Host: server.URL})
	r.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(r.proxy.Close)
	r.config, err = clientcmd.NewDefaultClientConfig(r.proxy.Kubeconfig(), nil).ClientConfig()
	r.Expect(err).NotTo(gomega.HaveOccurred())
	r.config.ContentType, r.config.QPS = runtime.ContentTypeProtobuf, -1
	r.pods = corev1client.NewForConfigOrDie(r.config).Pods("ns")
	return r
}

func (r *rig) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	body, _ := io.ReadAll(request.Body)
	switch query := request.URL.Query(); {
	case query.Has("watch"):
		r.serveWatch(w, request)
	case query.Has("dryRun"):
		_, _ = w.Write(body)
	case request.Method == http.MethodGet:
		r.servePod(w, path.Base(request.URL.Path))
	default:
		r.note(&r.reached, request.Method+" "+request.URL.Path[strings.LastIndex(request.URL.Path, "/ns/")+len("/ns/"):])
		_, _ = io.WriteString(w, `{"apiVersion": "v1", "kind": "Pod"}`)
	}
}

// servePod has every pod that podOf could make, but that of the node x.
func (r *rig) servePod(w http.ResponseWriter, name string) {
	if owner, node := name[:len(name)-2], name[len(name)-1:]; node == "x" {
		w.WriteHeader(http.StatusNotFound)
	} else {
		_ = json.NewEncoder(w).Encode(podOf(owner, node))
	}
}

func (r *rig) serveWatch(w http.ResponseWriter, request *http.Request) {
	r.Expect(request.Header.Get("Accept")).NotTo(gomega.ContainSubstring("protobuf"))
	if request.URL.Query().Has("sendInitialEvents") {
		const listEnd = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"resourceVersion": "1", "annotations": {"k8s.io/initial-events-end": "true"}}}`
		_ = json.NewEncoder(w).Encode(metav1.WatchEvent{Type: "BOOKMARK", Object: runtime.RawExtension{Raw: []byte(listEnd)}})
	}
	for {
		w.(http.Flusher).Flush()
		select {
		case version := <-r.events:
			object := fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": %q, "resourceVersion": "%d"}}`, workflow, version)
			_ = json.NewEncoder(w).Encode(metav1.WatchEvent{Type: "MODIFIED", Object: runtime.RawExtension{Raw: []byte(object)}})
		case <-request.Context().Done():
			return
		}
	}
}

func (r *rig) note(list *[]string, text string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	*list = append(*list, text)
}

func (r *rig) read(list *[]string) []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return *list
}

func (r *rig) requests() []string { return r.read(&r.reached) }
func (r *rig) reports() []string  { return r.read(&r.news) }

func (r *rig) order(name string) proxy.Order {
	return proxy.Order{Name: name, Token: token, Report: func(f history.Fault) { r.note(&r.news, f.Name+" "+string(f.Change)) }}
}

func (r *rig) disturb(step scenario.WriteFault) {
	r.proxy.DisturbWrites(r.order("f"), proxy.WriteRule{Matches: proxy.WritesOf(step, workflow), Do: step.Do, Times: step.Times})
}

func podOf(workflow, node string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		Name: workflow + "-" + node, Labels: map[string]string{replay.Prefix + "workflow": workflow},
		Annotations: map[string]string{replay.Prefix + "node-name": workflow + "." + node},
	}}
}
