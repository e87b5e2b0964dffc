package reports

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/results"
)

// TestedFacts are the names and values of what a report says of the engine's build. A report of an earlier release has none.
func (r *Report) TestedFacts() [][]string {
	var facts [][]string
	add := func(name, value string) {
		if value != "" {
			facts = append(facts, []string{name, value})
		}
	}
	add("Vendor", r.Tested.Vendor)
	if chart := r.Tested.Chart; chart != nil {
		text := strings.TrimSpace(chart.Name+" "+chart.Version) + " from " + cmp.Or(chart.Source, "a local copy")
		add("Chart", strings.TrimSuffix(text+", "+chart.Digest, ", "))
		add("Values", valuesOf(chart))
	}
	for _, image := range r.Tested.Images {
		if image.SeenIn != "" {
			image.Digest = fmt.Sprintf("%s, in %s", image.Digest, image.SeenIn)
		}
		add("Image", image.Name+" "+image.Digest)
	}
	add("Not seen", r.Tested.Unseen)
	for _, program := range r.Tested.Programs {
		add("Program", program.Name+" "+program.Digest)
	}
	return facts
}

func valuesOf(chart *results.Chart) string {
	if len(chart.Values) == 0 {
		return "the chart's defaults"
	}
	text, _ := json.Marshal(chart.Values) // What was decoded encodes.
	return string(text)
}

// testedSums passes what was tested to the checksum. It passes nothing for a report of an earlier release.
func testedSums(t results.Tested, add func(...any)) {
	if t.Vendor+t.Unseen != "" {
		add(t.Vendor, t.Unseen)
	}
	for _, image := range t.Images {
		add("image", image.Name, image.Digest, image.SeenIn)
	}
	for _, program := range t.Programs {
		add("program", program.Name, program.Digest)
	}
	if c := t.Chart; c != nil {
		add(c.Name, c.Version, c.AppVersion, c.Source, c.Digest, valuesOf(c))
	}
}
