package judge

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// excuseTicks excuses what lag may have done to a scenario with a CronWorkflow, whose clock waits for nobody.
func (e *evidence) excuseTicks(s *scenario.Scenario, findings []Finding) []Finding {
	if !s.HasCron() {
		return findings
	}
	lateStart := e.lateStart()
	// A sound engine may have met a tick before it could learn of a change.
	lateNews := e.excuse(e.state.Reaction, 0, math.MaxInt64, []history.LagSource{history.LagAPI})
	for i := range findings {
		finding := &findings[i]
		if finding.Excuse = cmp.Or(finding.Excuse, lateStart); strings.Contains(finding.Check, "holds/") {
			finding.Excuse = cmp.Or(finding.Excuse, lateNews)
		}
	}
	return findings
}

// lateStart names the lag that kept the first Workflow back. Scenarios count from that Workflow to the next tick, which then comes sooner than they allow for.
func (e *evidence) lateStart() string {
	first := e.state.Workflow(history.MainWorkflow)
	if first == nil {
		return ""
	}
	object := unstructured.Unstructured{Object: e.state.Object(first.UID)}
	tick, err := time.Parse(time.RFC3339, object.GetAnnotations()[replay.Prefix+"scheduled-time"])
	late, seen := object.GetCreationTimestamp().Sub(tick), first.Submitted.Latest
	if err != nil || late <= e.state.Reaction {
		return ""
	}
	if words := e.excuse(late-e.state.Reaction, seen-late-history.Resolution, seen, []history.LagSource{history.LagAPI, history.LagCPU}); words != "" {
		return fmt.Sprintf("the first workflow came %s after its tick, and %s", replay.Seconds(late), words)
	}
	return ""
}
