package invariant

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// templatesAreUntouched holds that the engine leaves spec.templates alone. It may add
// defaults and rewrite a value in another form, as one that decodes into its own types will.
func templatesAreUntouched() func(*replay.State, *replay.Revision) string {
	submitted := map[*replay.Workflow]any{}
	return func(_ *replay.State, r *replay.Revision) string {
		if r.First {
			submitted[r.Workflow] = r.Workflow.Spec["templates"]
		}
		if !r.SpecChanged {
			return ""
		}
		if path := changedBelow("spec.templates", submitted[r.Workflow], r.Workflow.Spec["templates"]); path != "" {
			return fmt.Sprintf("%s of %s was changed", path, r.Workflow.Title())
		}
		return ""
	}
}

// changedBelow returns the path of a value of before that after has lost, or "".
func changedBelow(path string, before, after any) string {
	switch before := before.(type) {
	case map[string]any:
		now, _ := after.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(before)) {
			if changed := changedBelow(path+"."+key, before[key], now[key]); changed != "" {
				return changed
			}
		}
	case []any:
		now, _ := after.([]any)
		if len(now) < len(before) {
			return path
		}
		for i := range before {
			if changed := changedBelow(fmt.Sprintf("%s[%d]", path, i), before[i], now[i]); changed != "" {
				return changed
			}
		}
	default:
		if before != nil && !sameScalar(fmt.Sprint(before), after) {
			return path
		}
	}
	return ""
}

func sameScalar(before string, after any) bool {
	if after == nil {
		return before == "" || before == "0" || before == "false"
	}
	now := fmt.Sprint(after)
	old, oldErr := resource.ParseQuantity(before)
	current, currentErr := resource.ParseQuantity(now)
	return before == now || oldErr == nil && currentErr == nil && old.Equal(current)
}
