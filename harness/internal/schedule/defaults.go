package schedule

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

// InjectedDefaults lists the defaults that the canary was given.
func (s *Scheduler) InjectedDefaults() []results.Default { return s.injected }

// behavioural lists the fields that change what a workflow does. Those that only place or dress its pods do no harm.
var behavioural = []string{
	"ttlStrategy", "podGC", "retryStrategy", "activeDeadlineSeconds", "onExit", "hooks", "parallelism", "synchronization", "volumeClaimGC", "artifactGC",
	"templateDefaults.retryStrategy", "templateDefaults.timeout", "templateDefaults.activeDeadlineSeconds",
	"templateDefaults.parallelism", "templateDefaults.synchronization", "templateDefaults.failFast",
}

func findDefaults(submitted, stored map[string]any) []results.Default {
	var defaults []results.Default
	for _, field := range behavioural {
		if value := valueAt(stored, field); !covers(valueAt(submitted, field), value) {
			defaults = append(defaults, results.Default{Field: field, Value: value})
		}
	}
	return defaults
}

func valueAt(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// covers reports whether own sets every field of a default, which engines merge field by field.
func covers(own, injected any) bool {
	fields, isObject := injected.(map[string]any)
	if !isObject {
		return own != nil || injected == nil
	}
	return !slices.ContainsFunc(slices.Collect(maps.Keys(fields)), func(key string) bool { return !covers(valueAt(own, key), fields[key]) })
}

// falsifies reports whether a sound engine with this default could fail the scenario, whatever override does.
func falsifies(d results.Default, s *scenario.Scenario, scale int) bool {
	switch d.Field {
	case "podGC":
		if !s.LooksPastTheEnd() {
			return false
		}
	case "volumeClaimGC":
		if !usesClaims(s) {
			return false
		}
	case "artifactGC":
		if !s.NeedsRepository() && !s.NeedsStore() {
			return false
		}
	case "templateDefaults.timeout", "templateDefaults.activeDeadlineSeconds":
		if lengthOf(d.Value) > 2*s.Patience(scale) {
			return false
		}
	}
	return slices.ContainsFunc(s.Manifests, func(manifest scenario.Manifest) bool { return reaches(d, manifest) })
}

// lengthOf reads a duration, in which a bare number is seconds. It is 0 for anything else.
func lengthOf(value any) time.Duration {
	text := fmt.Sprint(value)
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		return time.Duration(seconds * float64(time.Second))
	}
	length, _ := time.ParseDuration(text)
	return length
}

func reaches(d results.Default, manifest scenario.Manifest) bool {
	spec := scenario.WorkflowSpec(manifest.Unstructured)
	if own := valueAt(spec, d.Field); covers(own, d.Value) || overridable(d.Field, own) {
		return false
	}
	field, perTemplate := strings.CutPrefix(d.Field, "templateDefaults.")
	if !perTemplate {
		return manifest.GetKind() == history.KindWorkflow || manifest.IsCron()
	}
	templates, _ := valueAt(spec, "templates").([]any)
	return slices.ContainsFunc(templates, func(template any) bool { return !covers(valueAt(template, field), d.Value) })
}

const (
	// outlastsAnyPlay is a number of seconds, and roomForAnyPlay one of pods.
	outlastsAnyPlay int64 = 24 * 60 * 60
	roomForAnyPlay  int64 = 10_000
)

// override gives a spec values of its own, which outrank the installation's defaults and mean what leaving them out means elsewhere.
func override(manifest scenario.Manifest, defaults []results.Default) {
	spec := scenario.WorkflowSpec(manifest.Unstructured)
	if spec == nil || manifest.GetKind() != history.KindWorkflow && !manifest.IsCron() && !strings.HasSuffix(manifest.GetKind(), "WorkflowTemplate") {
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
