package simulate

import (
	"fmt"
	"slices"
	"strings"
)

// mostPlaces is how many nodes one warning names.
const mostPlaces = 3

// warnings says, once for each rule, where the run passed through one on which Argo does otherwise.
func (s *dryRun) warnings() string {
	var ids []string
	places := map[string][]string{}
	for _, note := range s.timeline {
		if note.Rule == "" {
			continue
		}
		place := "the workflow"
		if note.Node != "" {
			place = s.record(note.Workflow).label(note.Node)
		}
		if places[note.Rule] == nil {
			ids = append(ids, note.Rule)
		}
		if !slices.Contains(places[note.Rule], place) {
			places[note.Rule] = append(places[note.Rule], place)
		}
	}
	var rows [][]string
	for _, id := range ids {
		if rule, _ := s.rules.Find(id); rule.Argo != nil {
			rows = append(rows,
				[]string{fmt.Sprintf("%s, at %s: Argo %s would not do as shown.", id, listPlaces(places[id]), rule.Argo.Versions)},
				[]string{"  " + strings.TrimSpace(rule.Argo.Does)})
		}
	}
	return section("Warnings", rows)
}

func listPlaces(places []string) string {
	if more := len(places) - mostPlaces; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(places[:mostPlaces], ", "), more)
	}
	return strings.Join(places, ", ")
}
