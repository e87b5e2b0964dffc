package proxy

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

var writeVerbs = map[string]scenario.WriteVerb{
	"create": scenario.Create, "update": scenario.Update, "patch": scenario.Update, "delete": scenario.Delete,
}

// write is a request of the engine's that would change an object.
type write struct {
	*request.RequestInfo
	verb scenario.WriteVerb
	body []byte
	// workflow and node are the full names of what the object is for.
	workflow, node string
	// result is the Workflow's status if the write were applied, or nil if it would be refused.
	result func() *status
}

type status struct {
	Phase history.Phase `json:"phase"`
	Nodes map[string]struct {
		Name  string        `json:"name"`
		Phase history.Phase `json:"phase"`
	} `json:"nodes"`
}

func (w *write) String() string {
	return strings.TrimSpace(string(w.verb) + " " + strings.TrimSuffix(w.Resource+"/"+w.Subresource, "/") + " " + w.Name)
}

func (p *Proxy) describe(r *http.Request, verb scenario.WriteVerb, info *request.RequestInfo, body []byte) *write {
	w := &write{RequestInfo: info, verb: verb, body: body}
	w.result = sync.OnceValue(func() *status { return p.dryRun(r, body) })
	switch {
	case w.Resource == scenario.Workflows:
		w.workflow = w.Name
	case w.Resource == scenario.Pods && p.hasWriteFaults():
		p.describePod(r, w)
	}
	return w
}

// describePod finds what a pod is for, which only a write that makes it says.
func (p *Proxy) describePod(r *http.Request, w *write) {
	manifest := w.body
	if w.verb != scenario.Create || w.Subresource != "" {
		stored, err := p.upstream.send(r.Context(), http.MethodGet, w.objectPath(), nil, jsonType, nil)
		if err == nil {
			manifest = stored
		} else if r.Header.Get("Content-Type") == string(types.ApplyPatchType) {
			w.verb = scenario.Create
		}
	}
	// A body that is no pod is the API server's to refuse.
	var pod corev1.Pod
	_, _, _ = scheme.Codecs.UniversalDeserializer().Decode(manifest, new(corev1.SchemeGroupVersion.WithKind(history.KindPod)), &pod)
	w.Name, w.workflow, w.node = cmp.Or(w.Name, pod.Name), pod.Labels[replay.Prefix+"workflow"], pod.Annotations[replay.Prefix+"node-name"]
}

func (p *Proxy) hasWriteFaults() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return len(p.writeFaults) > 0
}

func (w *write) objectPath() string { return strings.TrimSuffix(w.Path, "/"+w.Subresource) }

// dryRun asks the API server what a write would give, which works for every kind of update and patch.
func (p *Proxy) dryRun(r *http.Request, body []byte) *status {
	query := r.URL.Query()
	query.Set("dryRun", metav1.DryRunAll)
	answer, err := p.upstream.send(r.Context(), r.Method, r.URL.Path, query, r.Header.Get("Content-Type"), body)
	var workflow struct {
		Status *status `json:"status"`
	}
	if err != nil || json.Unmarshal(answer, &workflow) != nil {
		return nil
	}
	return workflow.Status
}

// Matches is what a write fault touches.
type Matches func(*write) bool

// WritesOf matches the writes that a step describes. workflow is the name in the cluster of the step's Workflow.
func WritesOf(step scenario.WriteFault, workflow string) Matches {
	isNode := func(name string) bool {
		return replay.Addresses(step.Node, "$"+step.Alias()+strings.TrimPrefix(name, workflow))
	}
	return func(w *write) bool {
		switch {
		case w.verb != step.Verb || w.Resource != step.Of || w.workflow != workflow:
			return false
		case w.Resource == scenario.Pods:
			return (w.Subresource == "" || w.verb != scenario.Create) && (step.Node == "" || isNode(w.node))
		case step.Node == "" && step.Phase == "":
			return true
		case w.result() == nil:
			return false
		case step.Node == "":
			return w.result().Phase == step.Phase
		}
		for _, node := range w.result().Nodes {
			if isNode(node.Name) && (step.Phase == "" || node.Phase == step.Phase) {
				return true
			}
		}
		return false
	}
}

// WritesFor matches every write for a play's objects but Events, which no engine reads back.
func WritesFor(token string) Matches {
	return func(w *write) bool {
		return w.Resource != "events" && strings.Contains(w.Name+" "+w.workflow+" "+string(w.body), token)
	}
}
