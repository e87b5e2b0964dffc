package archive

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/reports"
)

// condition is something that could give two runs different verdicts.
type condition struct{ name, value string }

// conditions are those of a run, other than its engine.
func conditions(r *reports.Report) []condition {
	return []condition{
		{"fixtures", format.ShortDigest(r.FixturesDigest)},
		{"line", r.Line},
		{"cluster", strings.TrimSpace(r.Cluster.Type + " " + r.Cluster.KubernetesVersion)},
		{"target", fmt.Sprintf("%s (%s)", r.Target.Name, format.ShortDigest(r.Target.Digest))},
		{"reaction time", fmt.Sprintf("%gs", r.Settings.ReactionSeconds)},
		{"filters", r.Settings.Filters()},
		{"--repeat", strconv.Itoa(r.Settings.Repeat)},
		{"--strict", strconv.FormatBool(r.Settings.Strict)},
		{"--sweep", strconv.FormatBool(r.Settings.Sweep)},
		{"--fault-proxy", strconv.FormatBool(r.Settings.Proxy)},
	}
}

// differences tells those between two lists of the same conditions.
func differences(first, second []condition) []string {
	var told []string
	for i, one := range first {
		if other := second[i]; one != other {
			told = append(told, fmt.Sprintf("%s: %s against %s", one.name, cmp.Or(one.value, "none"), cmp.Or(other.value, "none")))
		}
	}
	return told
}
