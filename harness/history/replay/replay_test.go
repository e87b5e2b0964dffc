package replay_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

type recording struct {
	gomega.Gomega
	*replay.Recorder
}

// record starts a history in which time 0 is noon.
func record(t testing.TB) recording {
	header := history.Header{Scenario: "s", Epoch: time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC), Reaction: time.Second, Scale: 1}
	r := recording{gomega.NewWithT(t), replay.NewRecorder(header)}
	r.Add(history.Event{Alias: &history.Alias{Alias: "wf", Workflow: "w"}})
	return r
}

func (r recording) see(second int, deleted bool, format string, args ...any) {
	object := &unstructured.Unstructured{}
	r.Expect(object.UnmarshalJSON(fmt.Appendf(nil, format, args...))).To(gomega.Succeed())
	r.Expect(r.Observe(time.Duration(second)*time.Second, object, deleted)).To(gomega.Succeed())
}

const (
	workflow = `{"kind": "Workflow", "metadata": {"uid": "w", "name": "w", "managedFields": [{"manager": "m"}]}, "status": {%s}}`
	pod      = `{"kind": "Pod", "metadata": {"uid": %q, "name": "p", "labels": {"workflows.argoproj.io/workflow": "w"},
		"annotations": {"workflows.argoproj.io/node-name": %q}}, "status": {%s}}`
	running = `"phase": "Running", "nodes": {"1": {"name": "w.a", "phase": "Running"}, "2": {"name": "w.b.a", "phase": "Pending"}}`
	exited  = `"phase": "Failed", "containerStatuses": [{"name": "main", "state": {"terminated":
		{"exitCode": 137, "reason": "OOMKilled", "startedAt": "2026-01-01T12:00:01Z", "finishedAt": "2026-01-01T12:00:02Z"}}}]`
)

func failedPlay(t testing.TB) recording {
	r := record(t)
	r.see(1, false, workflow, running)
	r.see(3, false, pod, "p1", "w.a", exited)
	r.see(4, false, workflow, `"phase": "Failed", "message": "<é>", "nodes": {"1": {"name": "w.a", "phase": "Failed"}}`)
	r.Add(history.Event{Mark: &history.Mark{Name: "m", Moment: replay.Between(time.Second, 2*time.Second)}})
	r.Add(history.Event{At: 6 * time.Second, Lag: &history.Lag{Source: history.LagAPI, Delay: 2 * time.Second}})
	r.see(7, true, workflow, `"phase": "Failed", "message": "<é>", "nodes": {"1": {"name": "w.a", "phase": "Failed"}}`)
	r.Add(history.Event{Stop: &history.Stop{Cause: history.Stalled, Detail: "no more\nsecond line"}})
	return r
}

func (r recording) saved() string {
	var text strings.Builder
	r.Expect(r.History.Write(&text)).To(gomega.Succeed())
	return text.String()
}

func TestRoundTrip(t *testing.T) {
	r := failedPlay(t)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(r.saved())
	for _, text := range []string{r.saved(), "\ufeff" + r.saved(), strings.ReplaceAll(r.saved(), "\n", "\r\n"), wide} {
		read, err := history.Read(strings.NewReader(text))
		r.Expect(err).NotTo(gomega.HaveOccurred())
		r.Expect(replay.Timeline(read)).To(gomega.Equal(replay.Timeline(r.History)))
		r.Expect(replay.Final(read)).To(gomega.Equal(r.State))
	}
}

func TestRevisionsAreSavedAsPatches(t *testing.T) {
	r := failedPlay(t)
	r.Expect(strings.Count(r.saved(), `"name":"w.a"`)).To(gomega.Equal(1))
	r.Expect(r.saved()).NotTo(gomega.ContainSubstring("managedFields"))
}

func TestReadRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"": "not a history",
		`{"version": 1, "epoch": "2026-01-02 03:04:05Z"}`: "line 1: times must stay in RFC 3339",
		"kind: Scenario":                         "not a history",
		`{"version": 2}`:                         "format version 2, and this wfconform reads version 1",
		"{\"version\": 1}\n{}\n{\"at\": 1, \"":   "line 3: the file is cut short",
		"{\"version\": 1}\n{\"at\": 1}\n":        "cut short: it has no `stop` event",
		"{\"version\": 1}\n\n{\"at\": \"soon\"}": "line 3: the field at cannot hold a JSON string",
	} {
		_, err := history.Read(strings.NewReader(text))
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(want)))
	}
}

func TestTimeline(t *testing.T) {
	r := failedPlay(t)
	var text string
	for _, entry := range replay.Timeline(r.History) {
		text += entry.String() + "\n"
	}
	r.Expect(text).To(gomega.Equal(`  +1.0s  node $wf.a Running
  +1.0s  node $wf.b.a Pending
  +1.0s  the workflow is Running
  +3.0s  pod  $wf.a created
  +3.0s  pod  $wf.a started
  +3.0s  pod  $wf.a exited with 137 (OOMKilled)
  +4.0s  node $wf.a Failed
  +4.0s  node $wf.b.a removed
  +4.0s  the workflow is Failed: <é>
  +4.0s  > mark "m"
  +6.0s  (the API server lagged by 2.0s)
  +7.0s  the workflow is DELETED while Failed
  +7.0s  > gave up: no more
`))
}

func TestAddresses(t *testing.T) {
	for _, test := range []struct {
		address, path string
		want          bool
	}{
		{"$wf", "$wf", true}, {"a", "$wf[0].a", true}, {"[0].a(1)", "$wf[0].a(1)", true}, {"a.hooks.x", "$wf.a.hooks.x", true},
		{"a", "$wf.data", false}, {"a", "$wf.a(0)", false}, {"a", "$wf.hooks.a", false}, {"(0)", "$wf.a(0)", false}, {"$wf.a", "$copy.a", false},
	} {
		if replay.Addresses(test.address, test.path) != test.want {
			t.Errorf("%+v does not hold", test)
		}
	}
}

func TestTheOutermostNamesakeWinsAndPodsAreToldApartByUID(t *testing.T) {
	r := record(t)
	r.see(1, false, workflow, running)
	r.see(1, false, pod, "inner", "w.b.a", "")
	r.see(2, true, pod, "first", "w.a", exited)
	r.see(3, false, pod, "second", "w.a", "")
	r.Expect(r.State.Node("wf", "a").Name).To(gomega.Equal("w.a"))
	r.Expect(r.State.PodsOf("wf", "a")).To(gomega.HaveExactElements(gomega.HaveField("UID", "first"), gomega.HaveField("UID", "second")))
	r.Expect(r.State.LastPod("wf", "a").Live()).To(gomega.BeTrue())
	r.Expect(r.State.LastPod("wf", "b.a").UID).To(gomega.Equal("inner"))
}

func TestAnEnginesTimestampIsTrustedOnlyWithinItsReactionTime(t *testing.T) {
	for stamp, earliest := range map[string]time.Duration{"12:00:09": 9 * time.Second, "12:00:01": 8 * time.Second, "13:00:00": 10 * time.Second} {
		r := record(t)
		r.see(10, false, workflow, `"phase": "Failed", "finishedAt": "2026-01-01T`+stamp+`Z"`)
		r.Expect(*r.State.Workflow("wf").Completed).To(gomega.And(gomega.HaveField("Earliest", earliest), gomega.HaveField("Latest", 10*time.Second)))
	}
}

func TestCompressedNodesAreRead(t *testing.T) {
	for format, compress := range map[string]func(io.Writer) io.WriteCloser{
		"gzip":   func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"brotli": func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) },
		"zstd": func(w io.Writer) io.WriteCloser {
			writer, _ := zstd.NewWriter(w)
			return writer
		},
	} {
		r := record(t)
		var compressed bytes.Buffer
		writer := compress(&compressed)
		r.Expect(writer.Write([]byte(`{"1": {"name": "w.a", "phase": "Failed"}}`))).Error().NotTo(gomega.HaveOccurred())
		r.Expect(writer.Close()).To(gomega.Succeed())
		r.see(1, false, workflow, running)
		r.see(2, false, workflow, fmt.Sprintf(`"compressedNodes": %q`, base64.StdEncoding.EncodeToString(compressed.Bytes())))
		r.Expect(r.State.Workflow("wf").Nodes).To(gomega.ConsistOf(gomega.HaveField("Phase", history.Failed)), format)
	}
}

func TestStuckPods(t *testing.T) {
	const waiting = `"containerStatuses": [{"name": "main", "state": {"waiting": {"reason": %q}}}]`
	for status, want := range map[string]string{
		`"conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "full"}]`: "Unschedulable: full",
		fmt.Sprintf(waiting, "ErrImagePull"):                                "main: ErrImagePull",
		fmt.Sprintf(waiting, "ContainerCreating"):                           "no container is running",
		`"containerStatuses": [{"name": "main", "state": {"running": {}}}]`: "",
		exited: "",
	} {
		r := record(t)
		r.see(1, false, pod, "p", "w.a", status)
		r.Expect(r.State.Pods[0].Stuck).To(gomega.Equal(want))
	}
}
