package oracle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// effects are what a play did outside its Workflows and pods.
type effects struct {
	// started counts the Workflows, and stored the objects that are left in S3, whose keys are the engine's to choose.
	started, stored int
	// bodies are those of the requests to each path, sorted.
	bodies  map[string][]string
	objects map[objectName]object
}

// objectName is as a claim writes it.
type objectName struct{ kind, name string }

type object struct {
	made   int
	exists bool
	value  string
}

func effectsOf(state *replay.State) effects {
	e := effects{started: len(state.Workflows), stored: len(state.Store.Objects), bodies: map[string][]string{}, objects: map[objectName]object{}}
	for _, request := range state.Store.Requests {
		if slices.Contains([]string{flow.WordPath, flow.ListPath, flow.FlakyPath, flow.DownPath}, request.Key) && request.Verb == history.StoreHTTP {
			e.bodies[request.Key] = slices.Sorted(slices.Values(append(e.bodies[request.Key], request.Text)))
		}
	}
	for _, workflow := range state.Workflows {
		for kind, end := range map[string]string{flow.KindConfigMap: "-made", flow.KindClaim: "-data", flow.KindBudget: ""} {
			name := objectName{kind, "$" + workflow.Alias() + end}
			for _, each := range state.ObjectsOf(kind) {
				if state.IsCalled(each, name.name) {
					value, _, _ := unstructured.NestedString(state.Object(each.UID), "data", "v")
					e.objects[name] = object{e.objects[name].made + 1, each.Exists(), value}
				}
			}
		}
	}
	return e
}

func (c *comparison) effects(want, got effects) {
	const main = "$" + history.MainWorkflow
	if want.started != got.started {
		c.add(runKind(want.started, got.started), main, fmt.Sprint("the number of workflows is ", got.started), fmt.Sprint("the number of workflows is ", want.started),
			holds(fmt.Sprintf(`len(everMade(%q)) == %d`, history.KindWorkflow, want.started)))
	}
	c.requests(want.bodies, got.bodies)
	for _, name := range slices.SortedFunc(maps.Keys(want.objects), func(a, b objectName) int { return cmp.Compare(a.kind+a.name, b.kind+b.name) }) {
		c.object(name, want.objects[name], got.objects[name])
	}
	if want.stored != got.stored && c.sameForm {
		c.add(WrongCleanUp, main, fmt.Sprint("the number of objects left in the store is ", got.stored), fmt.Sprint("the number of objects left in the store is ", want.stored),
			holds(fmt.Sprintf("len(storedKeys()) == %d", want.stored)))
	}
}

func (c *comparison) requests(want, got map[string][]string) {
	const main = "$" + history.MainWorkflow
	all := maps.Clone(want)
	maps.Copy(all, got)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		wanted, sent := want[path], got[path]
		if start := "the request to " + path + " "; len(wanted) != len(sent) {
			c.add(runKind(len(wanted), len(sent)), main, start+times(len(sent)), start+times(len(wanted)), holds(fmt.Sprintf("len(requests(%q)) == %d", path, len(wanted))))
		} else if !slices.Equal(wanted, sent) {
			c.add(WrongValue, main, fmt.Sprintf("%shas the bodies %q", start, sent), fmt.Sprintf("%shas the bodies %q", start, wanted),
				holds(fmt.Sprintf("sort(map(requests(%q), .text)) == %s", path, flow.Text(&wanted))))
		}
	}
}

func (c *comparison) object(name objectName, want, got object) {
	const main = "$" + history.MainWorkflow
	title, arguments := strings.Join([]string{"the", name.kind, name.name}, " "), fmt.Sprintf("(%q, %q)", name.kind, name.name)
	switch fate := map[bool]string{true: " is kept", false: " is deleted"}; {
	case got.made < want.made && name.kind != flow.KindClaim:
		// A claim that no pod mounts is missed by nobody, and any other is missed by its pod.
		c.add(MissingRun, main, fmt.Sprintf("%s is made %d times", title, got.made), fmt.Sprintf("%s is made %d times", title, want.made),
			holds(fmt.Sprintf("len(everMade%s) >= %d", arguments, want.made)))
	case got.made == 0:
	case want.exists != got.exists:
		c.add(WrongCleanUp, main, title+fate[got.exists], title+fate[want.exists], holds("object"+arguments+map[bool]string{true: " != nil", false: " == nil"}[want.exists]))
	case want.value != got.value:
		c.add(WrongValue, main, fmt.Sprintf("%s holds %q", title, got.value), fmt.Sprintf("%s holds %q", title, want.value),
			holds(fmt.Sprintf(`(last(everMade%s).data?.v ?? "") == %q`, arguments, want.value)))
	}
}
