package core_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// commonTemplates are added to every spec. A test pod's command is: exit code, seconds to run, output.
const commonTemplates = `
- {name: ok, container: {image: i, command: ["0"]}}
- {name: bad, container: {image: i, command: ["1"]}}
- {name: slow, container: {image: i, command: ["0", "100"]}}
- {name: hold, suspend: {}}
- name: say
  inputs: {parameters: [{name: text, default: none}, {name: code, default: "0"}]}
  outputs: {parameters: [{name: p, valueFrom: {path: /p}}]}
  container: {image: i, command: ["{{inputs.parameters.code}}", "1", "{{inputs.parameters.text}}"]}
`

var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// driver is a cluster of one workflow. It moves a second at a time but reconciles only when it must,
// and checks that an extra call would change nothing.
type driver struct {
	t         testing.TB
	wf        *api.Workflow
	pods      map[string]*corev1.Pod
	created   []*corev1.Pod
	objects   map[string]string
	refusals  map[string]core.Refusal
	rivals    []core.Standing
	settings  core.Settings
	decisions []decision.Decision
	now, wake time.Time
	deleted   bool
}

func newDriver(t testing.TB, spec string) *driver {
	t.Helper()
	spec = strings.Replace(spec, "\ntemplates:", "\ntemplates:"+strings.TrimSuffix(commonTemplates, "\n"), 1)
	wf := &api.Workflow{ObjectMeta: metav1.ObjectMeta{Name: "wf", Namespace: "ns", UID: "uid"}, Spec: toJSON(spec)}
	return &driver{t: t, wf: wf, pods: map[string]*corev1.Pod{}, now: epoch}
}

func toJSON(text string) []byte {
	return must(yaml.YAMLToJSON([]byte(text)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (d *driver) WorkflowTemplate(_, name string) (*api.WorkflowTemplate, error) {
	if spec, ok := d.objects[name]; ok {
		return &api.WorkflowTemplate{Spec: toJSON(spec)}, nil
	}
	return nil, nil
}

func (d *driver) ConfigMap(_, name string) (*corev1.ConfigMap, error) {
	if value, ok := d.objects[name]; ok {
		meta := metav1.ObjectMeta{Labels: map[string]string{api.LabelConfigMapType: "Parameter"}}
		return &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"key": value}}, nil
	}
	return nil, nil
}

func (d *driver) Report(pod *corev1.Pod) (*executor.Report, error) {
	if command := must(core.ReadPlan(pod)).Members["main"]; len(command) > 2 && command[2] != "none" {
		return &executor.Report{Stdout: command[2] + "\n", Files: map[string]string{"p": command[2] + "\n"}}, nil
	}
	return &executor.Report{}, nil
}

func (d *driver) Object(objects.Ref) (*unstructured.Unstructured, error) { return nil, nil }

func (d *driver) Rivals() ([]core.Standing, error) { return d.rivals, nil }

func (d *driver) input() core.Input {
	return core.Input{Workflow: d.wf, Pods: slices.Collect(maps.Values(d.pods)), Refusals: d.refusals, Source: d, Now: d.now, ExecutorImage: "executor", TaskImage: "engine", Settings: d.settings}
}

// reconcile stores the result as JSON, as an API server would, and performs the actions.
func (d *driver) reconcile() core.Result {
	d.t.Helper()
	before := string(must(json.Marshal(d.wf)))
	result := must(core.Reconcile(d.input()))
	if after := string(must(json.Marshal(d.wf))); after != before {
		d.t.Fatalf("Reconcile changed its input to %s", after)
	}
	d.wf = &api.Workflow{}
	if err := json.Unmarshal(must(json.Marshal(result.Workflow)), d.wf); err != nil {
		d.t.Fatal(err)
	}
	d.wake, d.decisions = result.WakeAt, append(d.decisions, result.Decisions...)
	for _, action := range result.Actions {
		d.perform(action)
	}
	return result
}

func (d *driver) perform(action core.Action) {
	switch action.Kind {
	case core.CreatePod:
		if _, refused := d.refusals[action.Name]; refused {
			return
		}
		if d.pods[action.Name] != nil {
			d.t.Fatalf("pod %s is created while it exists", action.Name)
		}
		pod := action.Pod
		pod.UID, pod.CreationTimestamp, pod.Status.Phase = types.UID(strconv.Itoa(len(d.created))), metav1.NewTime(d.now), corev1.PodPending
		d.pods[pod.Name], d.created = pod, append(d.created, pod)
	case core.DeletePod:
		delete(d.pods, action.Name)
	case core.KillPod:
		d.pods[action.Name].Spec.ActiveDeadlineSeconds = new(int64(core.KillDeadlineSeconds))
	case core.LabelPod:
		d.pods[action.Name].Labels[api.LabelCompleted] = "true"
	case core.DeleteWorkflow:
		d.deleted = true
	}
}

// kubelet moves each pod on by one state, and reports whether any moved. The image "absent" never starts.
func (d *driver) kubelet() (moved bool) {
	for _, pod := range d.pods {
		before, plan := pod.Status.Phase, must(core.ReadPlan(pod))
		command, age := slices.Concat(plan.Members["main"], []string{"1"}), int64(d.now.Sub(pod.CreationTimestamp.Time).Seconds())
		switch limit := pod.Spec.ActiveDeadlineSeconds; {
		case before == corev1.PodPending && pod.Spec.Containers[0].Image != "absent":
			pod.Status.Phase = corev1.PodRunning
		case before != corev1.PodRunning:
		case age >= int64(must(strconv.Atoi(command[1]))):
			d.exit(pod, must(strconv.Atoi(command[0])))
		case !plan.Deadline.IsZero() && d.now.After(plan.Deadline):
			d.exit(pod, 143)
		case limit != nil && age > *limit:
			d.exit(pod, 143)
			pod.Status.Message = "Pod was active on the node longer than the specified deadline"
		}
		moved = moved || pod.Status.Phase != before
	}
	return moved
}

func (d *driver) exit(pod *corev1.Pod, code int) {
	ended := &corev1.ContainerStateTerminated{ExitCode: int32(code), Reason: "Error", FinishedAt: metav1.NewTime(d.now)}
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: api.MainContainer, State: corev1.ContainerState{Terminated: ended}}}
	if pod.Status.Phase = corev1.PodFailed; code == 0 {
		pod.Status.Phase = corev1.PodSucceeded
	}
}

// runUntil runs to the given second. Each user edit is followed by a call to it.
func (d *driver) runUntil(second int) *driver {
	d.t.Helper()
	for due := true; !d.deleted; d.now = d.now.Add(time.Second) {
		for due = due || d.kubelet() || !d.wake.IsZero() && !d.now.Before(d.wake); due && !d.deleted; {
			due = len(d.reconcile().Actions) > 0 && d.refusals == nil
			d.checkAtRest()
			due = d.kubelet() || due
		}
		if d.checkAtRest(); d.second() >= second {
			break
		}
	}
	return d
}

func (d *driver) checkAtRest() {
	d.t.Helper()
	if again := must(core.Reconcile(d.input())); again.Changed || len(again.Decisions) > 0 {
		d.t.Fatalf("at %d s an extra call changed something: %+v\n%s", d.second(), again.Decisions, d.tree())
	}
	for _, node := range d.wf.Status.Nodes {
		if d.wf.Status.Phase.Finished() && (!node.Phase.Finished() || node.FinishedAt.IsZero()) {
			d.t.Fatalf("the workflow has finished but %s has not", node.Name)
		}
	}
}

func (d *driver) second() int { return int(d.now.Sub(epoch).Seconds()) }

func (d *driver) node(name string) api.Node { return d.wf.Status.Nodes[api.NodeID("wf", name)] }

// tree draws the nodes by their children. A node with several parents is drawn in full under the first.
func (d *driver) tree() string {
	var out strings.Builder
	seen := map[string]bool{}
	var draw func(id, indent string)
	draw = func(id, indent string) {
		node, ok := d.wf.Status.Nodes[id]
		if !ok {
			return
		}
		if seen[id] {
			fmt.Fprintf(&out, "%s^%s\n", indent, node.DisplayName)
			return
		}
		seen[id] = true
		fmt.Fprintf(&out, "%s%s %s %s\n", indent, node.DisplayName, node.Type, node.Phase)
		for _, child := range node.Children {
			draw(child, indent+" ")
		}
	}
	draw("wf", "")
	draw(api.NodeID("wf", "wf.onExit"), "")
	if len(seen) != len(d.wf.Status.Nodes) {
		d.t.Errorf("%d of %d nodes are reachable", len(seen), len(d.wf.Status.Nodes))
	}
	return out.String()
}
