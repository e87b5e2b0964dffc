package simulate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/internal/defect"
)

// mostPlaces is how many nodes one warning names.
const mostPlaces = 3

// warnings says, once for each defect, where the run stepped on it.
func (s *dryRun) warnings() string {
	var met []defect.Defect
	places := map[string][]string{}
	for _, note := range s.timeline {
		for _, d := range s.release.Defects {
			if !d.Matches(note.Decision) {
				continue
			}
			place := "the workflow"
			if note.Node != "" {
				place = s.workflow(note.Workflow).label(note.Node)
			}
			if places[d.ID()] == nil {
				met = append(met, d)
			}
			if !slices.Contains(places[d.ID()], place) {
				places[d.ID()] = append(places[d.ID()], place)
			}
		}
	}
	var rows [][]string
	for _, d := range met {
		versions, fix := d.Rule.Argo.Versions, ""
		if s.isNamed {
			versions, fix = s.release.Target.Version, " "+defect.WordFixes(s.release.Fixes(d))+"."
		}
		rows = append(rows,
			[]string{fmt.Sprintf("%s, at %s: Argo %s would not do as shown.", d.Rule.ID, listPlaces(places[d.ID()]), versions)},
			[]string{"  " + d.Does + fix})
	}
	if s.release.Caveat != "" {
		rows = append(rows, []string{s.release.Caveat + "."})
	}
	return section("Warnings", rows)
}

func listPlaces(places []string) string {
	if more := len(places) - mostPlaces; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(places[:mostPlaces], ", "), more)
	}
	return strings.Join(places, ", ")
}
