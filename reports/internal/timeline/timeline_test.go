package timeline_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports/internal/timeline"
)

const recordings = "../../../harness/judge/testdata/"

func drawRecorded(g gomega.Gomega, file string) *timeline.Chart {
	h, err := history.ReadFile(file)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	source, err := fs.ReadFile(fixtures.FS(), h.Scenario+".yaml")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	s, err := scenario.Parse(h.Scenario, h.Scenario, source)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return timeline.Draw(s, h, judge.Judge(s, h, judge.Options{}).Findings)
}

func lanesOf(chart *timeline.Chart) []*timeline.Lane {
	var lanes []*timeline.Lane
	for _, group := range chart.Groups {
		lanes = append(lanes, group.Lanes...)
	}
	return lanes
}

// sketch has a line for each lane, with the whole seconds of its shapes.
func sketch(chart *timeline.Chart) []string {
	var lines []string
	for _, lane := range lanesOf(chart) {
		line := strings.Repeat("  ", lane.Depth) + strings.TrimSpace(lane.Label+" "+lane.Role) + ":"
		for _, shape := range lane.Shapes {
			if line += fmt.Sprintf(" %s@%d", shape.Kind, shape.From/time.Second); !shape.Kind.Instant() {
				line += fmt.Sprintf("-%d", min(shape.To, chart.End)/time.Second)
			}
		}
		if line += " = " + lane.Result; lane.Broken {
			line += "!"
		}
		lines = append(lines, line)
	}
	return lines
}

func TestARetryThatItsFirstTTLDeletes(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(sketch(drawRecorded(g, recordings+"argo-v3.5.5/ttl/retry-outlives-first-ttl.jsonl"))).To(gomega.ContainElements(
		"failed mark: mark@4 = +4.7s",
		"retry $wf parameters fail=false: action@4 = +4.7s",
		"give up: stalled: action@19 = +19.7s!",
		"workflow: pending@0-0 running@0-4 running@7-14 failed@4 deleted@14 = deleted while Running",
		"  B: skipped@4 deleted@7 = removed",
		"TTL of $wf: countdown@3-13 due@13 = due +13.3s",
		"retried < failed + 10s - reaction premise: allowed@0-12 doubt@3-7 limit@12 seen@7 = by +12.3s",
		"kept until completed + 5s: doubt@13-14 seen@14 = completed never came!",
		"kept-while-unfinished invariant: broke@14 = at +14.3s!",
	))
}

func TestAttemptsAndHooksGoBelowTheirOwners(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(sketch(drawRecorded(g, recordings+"argo-v3.5.5/hooks/retry-with-steps-hook.jsonl"))[3:8]).To(gomega.HaveExactElements(
		"$wf: running@0-22 failed@22 = Failed",
		"  a: running@0-13 succeeded@13 = Succeeded",
		"    a(0) attempt: pending@0-1 running@1-7 pod-running@0-4 pod-waiting@0-0 failed@7 = Failed, exit 1",
		"    hooks.running hook: pending@0-2 running@2-3 pod-running@1-2 pod-waiting@0-1 succeeded@3 = Succeeded",
		"    a(1) attempt: pending@7-9 running@9-13 pod-running@9-10 pod-waiting@7-9 succeeded@13 = Succeeded",
	))
}

// What is drawn must not contradict the verdict: a check is broken exactly if its event lies outside the allowed time.
func TestBoundsAreDrawnAsTheJudgeReadsThem(t *testing.T) {
	g, seen := gomega.NewWithT(t), map[bool]int{}
	files, _ := filepath.Glob(recordings + "*/*/*.jsonl")
	for _, file := range files {
		for _, lane := range lanesOf(drawRecorded(g, file)) {
			if len(lane.Shapes) > 1 && lane.Shapes[0].Kind == timeline.Allowed {
				allowed, event := lane.Shapes[0], lane.Shapes[1]
				if event.Kind == timeline.Doubt {
					g.Expect(event.To < allowed.From || event.From > allowed.To).To(gomega.Equal(lane.Broken), "%s: %s", file, lane.Label)
					seen[lane.Broken]++
				}
			}
		}
	}
	g.Expect(seen).To(gomega.HaveLen(2))
}

func drawEvents(events ...history.Event) *timeline.Chart {
	return timeline.Draw(&scenario.Scenario{}, &history.History{Events: events}, []judge.Finding{{Check: "steps"}})
}

func TestFaultsAndLag(t *testing.T) {
	fault := func(at time.Duration, name string, change history.FaultChange) history.Event {
		return history.Event{At: at * time.Second, Fault: &history.Fault{Name: name, Change: change}}
	}
	lag := func(at, delay time.Duration) history.Event {
		return history.Event{At: at * time.Second, Lag: &history.Lag{Source: history.LagAPI, Delay: delay * time.Second}}
	}
	gomega.NewWithT(t).Expect(sketch(drawEvents(
		fault(1, "drop", history.FaultArmed), fault(2, "drop", history.FaultFired), fault(3, "down", history.FaultArmed), lag(3, 1),
		fault(4, "drop", history.FaultFired), lag(4, 3), fault(5, "drop", history.FaultLifted), lag(9, 1),
	))).To(gomega.HaveExactElements(
		"drop: fault@1-5 fired@2 fired@4 = for 4.0s, fired 2×", "down: fault@3-9 = for 6.0s", "the API server: lag@1-4 lag@8-9 = 4.0s in all",
	))
}

func TestTheAxisSpansWhatHappened(t *testing.T) {
	g, step := gomega.NewWithT(t), &history.Action{Text: "stop"}
	chart := drawEvents(history.Event{At: time.Second, Action: step}, history.Event{At: 1040 * time.Millisecond, Action: step},
		history.Event{At: 2 * time.Second, Stop: &history.Stop{Cause: history.Played}})
	g.Expect(fmt.Sprint(chart.Ticks())).To(gomega.Equal("[1s 1.01s 1.02s 1.03s 1.04s]"))
	g.Expect([]string{chart.X(0), chart.X(1010 * time.Millisecond), chart.X(time.Hour)}).To(gomega.HaveExactElements("0.0%", "25.0%", "100.0%"))
	g.Expect(drawEvents().X(0)).To(gomega.Equal("0.0%"))
}

func TestALongHistoryIsCutAndSaysSo(t *testing.T) {
	g := gomega.NewWithT(t)
	chart := drawEvents(slices.Concat(
		slices.Repeat([]history.Event{{Action: &history.Action{Text: "stop"}}}, 100),
		slices.Repeat([]history.Event{{Fault: &history.Fault{Change: history.FaultFired}}}, 100),
		[]history.Event{{At: time.Hour, Stop: &history.Stop{Cause: history.Stalled}}},
	)...)
	g.Expect(chart.Groups[0].LeftOut).To(gomega.Equal(60))
	g.Expect(sketch(chart)[40:]).To(gomega.HaveExactElements(gomega.HavePrefix("give up: stalled"), gomega.HaveSuffix("fired 100× (40 events not drawn)")))
	g.Expect(chart.Ticks()).To(gomega.HaveExactElements(time.Duration(0), 1000*time.Second, 2000*time.Second, 3000*time.Second))
}
