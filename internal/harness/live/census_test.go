package live

import (
	"fmt"
	"testing"
	"time"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/history"
)

// installation shows a census one revision every two seconds.
type installation struct {
	gomega.Gomega
	census
	now     time.Time
	objects map[string]*unstructured.Unstructured
}

func newInstallation(t *testing.T) *installation {
	return &installation{
		Gomega: gomega.NewWithT(t), now: time.Unix(1e9, 0), objects: map[string]*unstructured.Unstructured{},
		census: census{reaction: time.Second, residents: map[types.UID]*resident{}, kept: map[history.Phase]estimate{}},
	}
}

func (i *installation) show(name string, deleted bool) *history.Retention {
	i.now = i.now.Add(2 * time.Second)
	role, isOurs := map[string]role{"witness": witness, "stranger": stranger}[name]
	if !isOurs {
		role = player
	}
	return i.see(i.objects[name], role, deleted, i.now)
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

func (i *installation) fail(count int) {
	for range count {
		i.set(fmt.Sprint("other-", len(i.objects)), history.Failed, "")
	}
}

// keepThree pushes the witness out.
func (i *installation) keepThree() {
	i.set("witness", history.Failed, "")
	i.fail(3)
	i.show("witness", true)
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
		"by fewer than the witness":   {(*installation).keepThree, history.Failed, 3600, 2, nil},
		"by those of another outcome": {(*installation).keepThree, history.Succeeded, 3600, 3, nil},
		"when its TTL is due":         {(*installation).keepThree, history.Failed, 5, 3, nil},
		"before it has finished":      {(*installation).keepThree, history.Running, 3600, 3, nil},
		"while the witness stays":     {func(i *installation) { i.set("witness", history.Failed, "") }, history.Failed, 3600, 9, nil},
		"by an engine that keeps none": {func(i *installation) {
			i.set("witness", history.Failed, "")
			i.show("witness", true)
		}, history.Failed, 3600, 9, nil},
	} {
		i := newInstallation(t)
		test.before(i)
		i.set("w", test.phase, "")
		i.objects["w"].Object["spec"] = map[string]any{"ttlStrategy": map[string]any{"secondsAfterCompletion": test.ttl}}
		i.fail(test.others)
		i.Expect(i.show("w", true)).To(gomega.Equal(test.want), name)
	}
}

func TestLimitsAreMeasured(t *testing.T) {
	const postponed = "postponed because too many workflows are already running"
	i := newInstallation(t)
	limits := func() []int {
		running, kept := i.limits()
		return []int{running, kept}
	}
	i.set("stranger", history.Pending, postponed)
	i.set("a", history.Running, "")
	i.set("b", history.Pending, "waiting for a lock")
	i.Expect(limits()).To(gomega.Equal([]int{0, 0}))
	i.set("c", history.Pending, postponed)
	i.Expect(limits()).To(gomega.Equal([]int{2, 0}))

	i.set("a", history.Succeeded, "")
	i.set("d", history.Pending, postponed)
	i.keepThree()
	i.Expect(limits()).To(gomega.Equal([]int{2, 3}), "the queue of the first rush says nothing new")
}

func TestWhatIsArchivedIsNamed(t *testing.T) {
	g, v := gomega.NewWithT(t), &Venue{RunID: "abc", census: census{residents: map[types.UID]*resident{}}}
	g.Expect(v.leftInArchive()).To(gomega.Succeed())
	for _, name := range []string{"witness-abc-failed", "witness-abc-failed", "somebody-elses"} {
		workflow := &unstructured.Unstructured{}
		workflow.SetName(name)
		workflow.SetUID(types.UID(name))
		workflow.SetLabels(map[string]string{archiveLabel: "Archived"})
		v.route(workflow, false)
	}
	g.Expect(v.leftInArchive()).To(gomega.MatchError(gomega.ContainSubstring("keeps 1 workflows with the label wfconform/run=abc")))
}
