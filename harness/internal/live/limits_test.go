package live

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/history"
)

// installation shows a tracker one revision every two seconds.
type installation struct {
	gomega.Gomega
	*limitTracker
	now     time.Time
	objects map[string]*unstructured.Unstructured
}

func newInstallation(t *testing.T) *installation {
	return &installation{
		Gomega: gomega.NewWithT(t), now: time.Unix(1e9, 0), objects: map[string]*unstructured.Unstructured{},
		limitTracker: newLimitTracker("", time.Second),
	}
}

// show takes a name's first word for its owner.
func (i *installation) show(name string, deleted bool) {
	i.now = i.now.Add(2 * time.Second)
	owner, _, _ := strings.Cut(name, "-")
	if special, isSpecial := map[string]string{"sentinel": sentinels, "stranger": ""}[owner]; isSpecial {
		owner = special
	}
	i.see(i.objects[name], owner, deleted, i.now)
}

func (i *installation) set(name string, phase history.Phase, message string) {
	if i.objects[name] == nil {
		i.objects[name] = &unstructured.Unstructured{}
		i.objects[name].SetName(name)
		i.objects[name].SetUID(types.UID(name))
		i.objects[name].SetCreationTimestamp(metav1.NewTime(i.now))
		i.show(name, false)
	}
	i.objects[name].Object["status"] = map[string]any{"phase": string(phase), "message": message, "finishedAt": i.now.UTC().Format(time.RFC3339)}
	i.show(name, false)
}

func (i *installation) fail(owner string, count int) {
	for range count {
		i.set(fmt.Sprint(owner, "-", len(i.objects)), history.Failed, "")
	}
}

// keepThree pushes the sentinel out.
func (i *installation) keepThree() {
	i.set("sentinel", history.Failed, "")
	i.fail("other", 3)
	i.show("sentinel", true)
}

func TestADeletionIsPutDownToRetentionOnlyOnEvidence(t *testing.T) {
	for name, test := range map[string]struct {
		before func(*installation)
		phase  history.Phase
		ttl    int64
		others int
		want   *history.Retention
	}{
		"pushed out":                  {(*installation).keepThree, history.Failed, 3600, 3, &history.Retention{Workflow: "w", Phase: history.Failed, Others: 3}},
		"by too few of its own play":  {(*installation).keepThree, history.Failed, 3600, 2, nil},
		"by those of another outcome": {(*installation).keepThree, history.Succeeded, 3600, 3, nil},
		"when its TTL is due":         {(*installation).keepThree, history.Failed, 5, 3, nil},
		"before it has finished":      {(*installation).keepThree, history.Running, 3600, 3, nil},
		"while the sentinel stays":    {func(i *installation) { i.set("sentinel", history.Failed, "") }, history.Failed, 3600, 9, nil},
		"by an engine that keeps none": {func(i *installation) {
			i.set("sentinel", history.Failed, "")
			i.show("sentinel", true)
		}, history.Failed, 3600, 9, nil},
	} {
		i := newInstallation(t)
		test.before(i)
		i.set("w", test.phase, "")
		i.objects["w"].Object["spec"] = map[string]any{"ttlStrategy": map[string]any{"secondsAfterCompletion": test.ttl}}
		i.fail("w", test.others)
		i.show("w", true)
		evidence, _ := i.explain("w")
		i.Expect(evidence).To(gomega.Equal(test.want), name)
	}
}

func TestADeletionMayOvertakeTheSentineles(t *testing.T) {
	for late, explained := range map[time.Duration]bool{0: true, time.Minute: false} {
		i := newInstallation(t)
		i.set("sentinel", history.Failed, "")
		i.set("w", history.Failed, "")
		i.fail("other", 3)
		i.show("w", true)
		_, openUntil := i.explain("w")
		i.Expect(openUntil).To(gomega.BeTemporally(">", i.now))
		i.now = i.now.Add(late)
		i.show("sentinel", true)
		evidence, _ := i.explain("w")
		i.Expect(evidence != nil).To(gomega.Equal(explained))
	}
}

func TestLimitsAreMeasured(t *testing.T) {
	const postponed = "postponed because too many workflows are already running"
	i := newInstallation(t)
	limits := func() []int {
		running, kept := i.limits(i.now)
		return []int{running, kept}
	}
	i.set("stranger", history.Pending, postponed)
	i.set("a", history.Running, "")
	i.set("b", history.Pending, "waiting for a lock")
	i.Expect(limits()).To(gomega.Equal([]int{0, 0}))
	i.set("c", history.Pending, postponed)
	i.Expect(limits()).To(gomega.Equal([]int{0, 0}), "one short wait shows no limit")
	i.now = i.now.Add(10 * time.Second)
	i.Expect(limits()).To(gomega.Equal([]int{2, 0}))

	i.set("a", history.Succeeded, "")
	i.set("d", history.Pending, postponed)
	i.keepThree()
	i.Expect(limits()).To(gomega.Equal([]int{2, 3}), "the queue of the first rush says nothing new")
}

func TestWhatIsArchivedIsNamed(t *testing.T) {
	g, n := gomega.NewWithT(t), &Namespace{RunID: "abc", tracker: newLimitTracker("", time.Second)}
	g.Expect(n.leftInArchive()).To(gomega.Succeed())
	for _, name := range []string{"sentinel-abc-failed", "sentinel-abc-failed", "somebody-elses"} {
		workflow := &unstructured.Unstructured{}
		workflow.SetName(name)
		workflow.SetUID(types.UID(name))
		workflow.SetLabels(map[string]string{archiveLabel: "Archived"})
		n.route(workflow, false)
	}
	g.Expect(n.leftInArchive()).To(gomega.MatchError(gomega.ContainSubstring("keeps 1 workflows with the label wfconform/run=abc")))
}
