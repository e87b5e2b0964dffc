package schedule

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

const (
	// outlastsAnyPlay is a number of seconds, and roomForAnyPlay one of pods.
	outlastsAnyPlay int64 = 24 * 60 * 60
	roomForAnyPlay  int64 = 10_000
)

// override gives a spec values of its own, which outrank the installation's defaults and mean what leaving them out means elsewhere.
func override(manifest scenario.Manifest, defaults []results.Default) {
	spec, _ := manifest.Object["spec"].(map[string]any)
	if spec == nil || manifest.GetKind() != history.KindWorkflow && !strings.HasSuffix(manifest.GetKind(), "WorkflowTemplate") {
		return
	}
	for _, d := range defaults {
		own := spec[d.Field]
		// A value here would outrank the WorkflowTemplate's too, so that gets it instead.
		if own == nil && spec["workflowTemplateRef"] != nil {
			continue
		}
		switch d.Field {
		case "ttlStrategy":
			overrideTTL(spec, d.Value)
		case "podGC":
			if own == nil {
				spec[d.Field] = map[string]any{"labelSelector": map[string]any{"matchLabels": map[string]any{"wfconform/no-pod": "true"}}}
			}
		case "activeDeadlineSeconds":
			atLeast(spec, d, outlastsAnyPlay)
		case "parallelism":
			atLeast(spec, d, roomForAnyPlay)
		}
	}
}

// overridable reports whether override leaves nothing of a default that reaches a spec with this value of its own.
func overridable(field string, own any) bool {
	return field == "ttlStrategy" || field == "activeDeadlineSeconds" || field == "parallelism" || field == "podGC" && own == nil
}

func atLeast(spec map[string]any, d results.Default, harmless int64) {
	if spec[d.Field] == nil && isBelow(d.Value, harmless) {
		spec[d.Field] = harmless
	}
}

// overrideTTL goes field by field, as engines merge. A default for one outcome, however long, would outrank the spec's own fallback.
func overrideTTL(spec map[string]any, injected any) {
	defaults, _ := injected.(map[string]any)
	own, _ := spec["ttlStrategy"].(map[string]any)
	fields := map[string]any{}
	for field, value := range defaults {
		if fallback := own["secondsAfterCompletion"]; fallback != nil {
			fields[field] = fallback
		} else if isBelow(value, outlastsAnyPlay) {
			fields[field] = outlastsAnyPlay
		}
	}
	if maps.Copy(fields, own); len(fields) > 0 {
		spec["ttlStrategy"] = fields
	}
}

func isBelow(value any, limit int64) bool {
	number, _ := strconv.ParseFloat(fmt.Sprint(value), 64)
	return number < float64(limit)
}
