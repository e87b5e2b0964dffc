package play_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// stage shows prepared revisions in virtual time.
type stage struct {
	gomega.Gomega
	now       time.Duration
	queue     []*play.Observation
	version   int
	stored    string
	calls     []string
	onCall    func() error
	createErr error
}

func newStage(t *testing.T) *stage {
	s := &stage{Gomega: gomega.NewWithT(t), onCall: func() error { return nil }}
	s.phase(0, "")
	return s
}

func (s *stage) show(second int, format string, args ...any) {
	object := &unstructured.Unstructured{}
	s.Expect(object.UnmarshalJSON(fmt.Appendf(nil, format, args...))).To(gomega.Succeed())
	s.queue = append(s.queue, &play.Observation{At: time.Duration(second) * time.Second, Object: object})
	slices.SortStableFunc(s.queue, func(a, b *play.Observation) int { return cmp.Compare(a.At, b.At) })
}

func (s *stage) phase(second int, phase string) {
	s.version++
	s.show(second, `{"kind": "Workflow", "metadata": {"uid": "w", "name": "s-t", "resourceVersion": "%d"}, "status": {"phase": %q}}`, s.version, phase)
}

const (
	running = `{"phase": "Running", "containerStatuses": [{"name": "main", "state": {"running": {}}}]}`
	exited  = `{"phase": "Failed", "containerStatuses": [{"name": "main", "state": {"terminated": {}}}]}`
)

// pod shows a pod of node a. One named held is a held step.
func (s *stage) pod(second int, name, status string) {
	command := map[string]string{"held": replay.ReleaseFile}[name]
	s.show(second, `{"kind": "Pod", "spec": {"containers": [{"args": [%q]}]}, "status": %s, "metadata": {"uid": "uid-%s", "name": %[3]q,
		"labels": {"workflows.argoproj.io/workflow": "s-t"}, "annotations": {"workflows.argoproj.io/node-name": "s-t.a"}}}`, command, status, name)
}

func (s *stage) play(ctx context.Context, fields string) *replay.State {
	return replay.Final(play.Play(ctx, s, s.script(fields)))
}

func (s *stage) script(fields string) play.Script {
	if !strings.Contains(fields, "expect:") {
		fields += "\nexpect: {pods: 1}"
	}
	parsed, err := scenario.Parse("s", "s", []byte("apiVersion: wfconform/v1\nkind: Scenario\ntitle: t\n"+fields+"\n---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow}"+
		"\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}"))
	s.Expect(err).NotTo(gomega.HaveOccurred())
	return play.Script{Scenario: parsed, Manifests: parsed.Instantiate(scenario.Instance{Token: "t"}), Token: "t", Scale: 1, Reaction: time.Second}
}

func (*stage) Epoch() time.Time     { return time.Time{} }
func (s *stage) Now() time.Duration { return s.now }

func (s *stage) Next(ctx context.Context, until time.Duration) (*play.Observation, error) {
	if s.now = max(s.now, min(until, s.nextAt())); s.nextAt() > s.now || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	next := s.queue[0]
	s.queue = s.queue[1:]
	if next.Object != nil && next.Object.GetKind() == history.KindWorkflow {
		s.stored = next.Object.GetResourceVersion()
	}
	return next, nil
}

func (s *stage) nextAt() time.Duration {
	if len(s.queue) == 0 {
		return time.Hour
	}
	return s.queue[0].At
}

// ResourceVersion counts the revisions that are due, seen or not.
func (s *stage) ResourceVersion(context.Context, string) (string, error) {
	stored := s.stored
	for _, waiting := range s.queue {
		if waiting.At <= s.now && waiting.Object != nil && waiting.Object.GetKind() == history.KindWorkflow {
			stored = waiting.Object.GetResourceVersion()
		}
	}
	return stored, nil
}

func (s *stage) call(words ...any) error {
	s.calls = append(s.calls, strings.TrimSpace(fmt.Sprintln(words...)))
	return s.onCall()
}

func (s *stage) Create(_ context.Context, object *unstructured.Unstructured) error {
	if object.GetKind() == history.KindWorkflow {
		return s.createErr
	}
	return nil
}

func (s *stage) Patch(_ context.Context, object *unstructured.Unstructured, merge map[string]any) error {
	return s.call("patch", object.GetName(), merge)
}

func (s *stage) DeleteWorkflow(_ context.Context, name string) error {
	s.show(0, `{"kind": "Workflow", "metadata": {"uid": "w", "name": %q, "deletionTimestamp": "2026-01-01T00:00:00Z"}}`, name)
	return s.call("delete", name)
}

func (s *stage) Exec(_ context.Context, pod, container string, command []string) error {
	return s.call("exec", pod, container, command)
}

func (s *stage) RemovePod(_ context.Context, name, uid string, how play.Removal) error {
	return s.call(how, name, uid)
}

func (s *stage) Perform(_ context.Context, verb, workflow string, _ []scenario.Option) error {
	return s.call(verb, workflow)
}
