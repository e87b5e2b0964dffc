package simulate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/internal/simulation"
)

// mostPlaces is how many nodes one warning names.
const mostPlaces = 3

// warnings says, once for each rule, where the run passed through one on which Argo does otherwise.
func (s *dryRun) warnings() string {
	var met []rules.Rule
	places := map[string][]string{}
	departing := slices.DeleteFunc(s.rules.All(), func(rule rules.Rule) bool { return rule.Argo == nil })
	for _, note := range s.timeline {
		for _, rule := range departing {
			if !simulation.Departs(rule, note.Decision) {
				continue
			}
			place := "the workflow"
			if note.Node != "" {
				place = s.workflow(note.Workflow).label(note.Node)
			}
			if places[rule.ID] == nil {
				met = append(met, rule)
			}
			if !slices.Contains(places[rule.ID], place) {
				places[rule.ID] = append(places[rule.ID], place)
			}
		}
	}
	var rows [][]string
	for _, rule := range met {
		rows = append(rows,
			[]string{fmt.Sprintf("%s, at %s: Argo %s would not do as shown.", rule.ID, listPlaces(places[rule.ID]), rule.Argo.Versions)},
			[]string{"  " + strings.TrimSpace(rule.Argo.Does)})
	}
	return section("Warnings", rows)
}

func listPlaces(places []string) string {
	if more := len(places) - mostPlaces; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(places[:mostPlaces], ", "), more)
	}
	return strings.Join(places, ", ")
}
