package scenario

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
)

// IsCron reports whether the manifest is a CronWorkflow.
func (m Manifest) IsCron() bool {
	return m.Unstructured != nil && m.GetKind() == history.KindCronWorkflow
}

// HasCron reports whether a manifest is a CronWorkflow.
func (s *Scenario) HasCron() bool { return slices.ContainsFunc(s.Manifests, Manifest.IsCron) }

// WorkflowSpec is an object's spec or, of a CronWorkflow, that of the Workflows that it starts. It is not a copy, and may be nil.
func WorkflowSpec(object *unstructured.Unstructured) map[string]any {
	spec, _ := object.Object["spec"].(map[string]any)
	if object.GetKind() == history.KindCronWorkflow {
		spec, _ = spec["workflowSpec"].(map[string]any)
	}
	return spec
}

// schedulesIn reads the field `schedules`, or the older `schedule`.
func schedulesIn(value any) (schedules []string) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, item := range list {
		schedules = append(schedules, fmt.Sprint(item))
	}
	return schedules
}

const everyPrefix = "@every "

// intervalOf reads a schedule such as `@every 5s`.
func intervalOf(schedule string) (time.Duration, bool) {
	text, isInterval := strings.CutPrefix(schedule, everyPrefix)
	length, err := time.ParseDuration(text)
	return length, isInterval && err == nil
}

// hasInterval reports a list of schedules of which one can stretch.
func hasInterval(value any) bool {
	_, isList := value.([]any)
	return isList && slices.ContainsFunc(schedulesIn(value), func(schedule string) bool {
		_, isInterval := intervalOf(schedule)
		return isInterval
	})
}

func stretchIntervals(value any, scale int) (stretched []any) {
	for _, schedule := range schedulesIn(value) {
		if length, isInterval := intervalOf(schedule); isInterval {
			schedule = everyPrefix + (length * time.Duration(scale)).String()
		}
		stretched = append(stretched, schedule)
	}
	return stretched
}

// waitForTick is the longest that the most frequent of some schedules leaves an engine with nothing to do, or 0 if none has a tick.
func waitForTick(value any) time.Duration {
	var waits []time.Duration
	for _, schedule := range schedulesIn(value) {
		if length, isInterval := intervalOf(schedule); isInterval {
			waits = append(waits, 2*length) // An engine may arm a wait twice.
		} else if gap := longestGap(schedule); gap > 0 {
			waits = append(waits, gap)
		}
	}
	if len(waits) == 0 {
		return 0
	}
	return slices.Min(waits)
}

// longestGap looks at an hour's worth of ticks at least, which is as long as any play waits.
func longestGap(schedule string) (longest time.Duration) {
	const ticks = 61
	if !strings.Contains(schedule, " ") { // It is hourly at most, or a bare zone, on which the parser panics.
		return 0
	}
	parsed, err := cron.ParseStandard(schedule)
	if err != nil {
		return 0
	}
	tick := parsed.Next(time.Unix(0, 0).UTC())
	for i := 0; i < ticks && !tick.IsZero(); i++ {
		next := parsed.Next(tick)
		longest, tick = max(longest, next.Sub(tick)), next
	}
	return longest
}
