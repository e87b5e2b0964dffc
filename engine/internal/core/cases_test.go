package core_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

// testCase is one entry of a file in testdata. An expectation that is left out is not checked.
type testCase struct {
	Name, Spec string
	// Objects are WorkflowTemplate specs or ConfigMap values, by name.
	Objects map[string]string
	// Do lists user actions as "SECOND VERB [name=value]".
	Do []string

	Phase   api.Phase
	Message string
	Tree    string
	// Pods lists each pod created as "SECOND NODE COMMAND...".
	Pods []string
	// Messages are parts of the messages of nodes, by node name.
	Messages  map[string]string
	Decisions []string
	EndsAt    *int
	DeletedAt *int
}

func TestCases(t *testing.T) {
	for _, file := range must(filepath.Glob("testdata/*.yaml")) {
		var cases []testCase
		if err := yaml.UnmarshalStrict(must(os.ReadFile(file)), &cases); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for _, c := range cases {
			t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml")+"/"+c.Name, func(t *testing.T) {
				d := newDriver(t, c.Spec)
				d.objects = c.Objects
				for _, step := range c.Do {
					d.do(strings.Fields(step))
				}
				c.check(d.runUntil(130))
			})
		}
	}
}

func (d *driver) do(words []string) {
	d.runUntil(must(strconv.Atoi(words[0])))
	parameters := map[string]string{}
	for _, pair := range words[2:] {
		name, value, _ := strings.Cut(pair, "=")
		parameters[name] = value
	}
	switch words[1] {
	case "retry": // the pods stay, as if the cache had not yet seen them go
		var err error
		if d.wf, _, err = action.Retry(d.wf, action.Options{Parameters: parameters}, d.now); err != nil {
			d.t.Fatal(err)
		}
	case "resume":
		d.wf = must(action.Resume(d.wf, action.Options{}, d.now))
	case "stop":
		d.wf = must(action.Stop(d.wf, action.Options{}, d.now))
	case "delete-pods":
		clear(d.pods)
	default:
		edits := map[string]func(*api.Workflow) (*api.Workflow, error){"terminate": action.Terminate, "suspend": action.Suspend}
		d.wf = must(edits[words[1]](d.wf))
	}
}

func (c testCase) check(d *driver) {
	t, status := d.t, d.wf.Status
	if status.Phase != c.Phase || !strings.Contains(status.Message, c.Message) {
		t.Errorf("ended %s with %q, want %s with %q", status.Phase, status.Message, c.Phase, c.Message)
	}
	if tree := d.tree(); c.Tree != "" && tree != c.Tree {
		t.Errorf("tree:\n%swant:\n%s", tree, c.Tree)
	}
	if pods := d.podLog(); c.Pods != nil && !slices.Equal(pods, c.Pods) {
		t.Errorf("pods:\n%s\nwant:\n%s", strings.Join(pods, "\n"), strings.Join(c.Pods, "\n"))
	}
	for name, want := range c.Messages {
		if got := d.node(name).Message; !strings.Contains(got, want) {
			t.Errorf("%s says %q, want %q", name, got, want)
		}
	}
	for _, want := range c.Decisions {
		matches := slices.DeleteFunc(slices.Clone(d.decisions), func(d decision.Decision) bool { return !strings.Contains(string(d.Kind)+": "+d.Text, want) })
		if len(matches) != 1 {
			t.Errorf("%d decisions say %q, want 1, among %+v", len(matches), want, d.decisions)
		}
	}
	if ended := int(status.FinishedAt.Sub(epoch).Seconds()); c.EndsAt != nil && ended != *c.EndsAt {
		t.Errorf("ended at %d s, want %d s", ended, *c.EndsAt)
	}
	if d.deleted != (c.DeletedAt != nil) || d.deleted && d.second()-1 != *c.DeletedAt {
		t.Errorf("deleted: %t, by %d s", d.deleted, d.second())
	}
}

func (d *driver) podLog() []string {
	log := []string{}
	for _, pod := range d.created {
		second := strconv.Itoa(int(pod.CreationTimestamp.Sub(epoch).Seconds()))
		log = append(log, strings.Join(append([]string{second, pod.Annotations[api.AnnotationNodeName]}, must(core.ReadPlan(pod)).Members["main"]...), " "))
	}
	return log
}
