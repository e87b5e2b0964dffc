package proxy

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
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
	case slices.Contains([]string{scenario.Pods, scenario.Claims, scenario.Budgets}, w.Resource) && p.hasWriteFaults():
		p.describeOwned(r, w)
	}
	return w
}

// describeOwned finds what a pod, a claim or a budget is for, which only a write that makes it says.
func (p *Proxy) describeOwned(r *http.Request, w *write) {
	manifest := w.body
	if w.verb != scenario.Create || w.Subresource != "" {
		stored, err := p.upstream.send(r.Context(), http.MethodGet, w.objectPath(), nil, jsonType, nil)
		if err == nil {
			manifest = stored
		} else if r.Header.Get("Content-Type") == string(types.ApplyPatchType) {
			w.verb = scenario.Create
		}
	}
	// A body that cannot be read is the API server's to refuse. One that names no kind has its metadata where a pod does.
	decoded, _, _ := scheme.Codecs.UniversalDeserializer().Decode(manifest, new(corev1.SchemeGroupVersion.WithKind(history.KindPod)), &corev1.Pod{})
	if object, isObject := decoded.(metav1.Object); isObject {
		w.Name, w.workflow = cmp.Or(w.Name, object.GetName()), object.GetLabels()[replay.Prefix+"workflow"]
		w.node = object.GetAnnotations()[replay.Prefix+"node-name"]
	}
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

// Matches is what a write fault touches. It is data, so that it can be sent to a proxy in a pod.
type Matches struct {
	Step            scenario.WriteFault
	Workflow, Token string
}

// WritesOf matches the writes that a step describes. workflow is the name in the cluster of the step's Workflow.
func WritesOf(step scenario.WriteFault, workflow string) Matches {
	return Matches{Step: step, Workflow: workflow}
}

// WritesFor matches every write for a play's objects but Events, which no engine reads back.
func WritesFor(token string) Matches { return Matches{Token: token} }

func (m Matches) include(w *write) bool {
	step := m.Step
	isNode := func(name string) bool {
		return replay.Addresses(step.Node, "$"+step.Alias()+strings.TrimPrefix(name, m.Workflow))
	}
	switch {
	case m.Token != "":
		return w.Resource != "events" && strings.Contains(w.Name+" "+w.workflow+" "+string(w.body), m.Token)
	case w.verb != step.Verb || w.Resource != step.Of || w.workflow != m.Workflow:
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
