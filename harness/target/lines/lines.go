// Package lines knows the lines of the API, such as 4.1, and which scenarios an engine must pass to conform to each.
package lines

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"

	"github.com/wfconform/wfconform/harness/scenario"
)

//go:embed measured.json
var measured []byte

// Line is a minor version of the API, as its newest upstream release behaves.
type Line struct {
	Name string `json:"name"`
	// Release is the one that was measured.
	Release string `json:"release"`
	// Core lists the scenarios that it passed every time, less those that some clusters cannot play.
	Core []string `json:"core"`
}

// All lists the lines, the oldest first.
var All = sync.OnceValue(func() (all []Line) {
	if err := json.Unmarshal(measured, &all); err != nil {
		panic(fmt.Sprintf("the built-in lines do not decode: %v", err))
	}
	return all
})

// Newest is the last of All.
func Newest() Line { return All()[len(All())-1] }

// Names lists those of All.
func Names() []string {
	var names []string
	for _, line := range All() {
		names = append(names, line.Name)
	}
	return names
}

// Named finds a line.
func Named(name string) (Line, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return All()[i], nil
	}
	return Line{}, fmt.Errorf("there is no line %q: give one of %s", name, strings.Join(Names(), ", "))
}

// Of is the newest line that began no later than a release. With none, or no release, it is the oldest.
func Of(release *semver.Version) Line {
	for _, line := range slices.Backward(All()) {
		if release != nil && !release.LessThan(semver.MustParse(line.Name)) {
			return line
		}
	}
	return All()[0]
}

// Sort makes each of the built-in scenarios core or extended, as this line has it.
func (l Line) Sort(builtIn []*scenario.Scenario) {
	for _, s := range builtIn {
		s.InCore = new(slices.Contains(l.Core, s.ID))
	}
}

// PlaysAnywhere reports a scenario that takes no more than rights in a namespace. No other can be core,
// or an engine that is already installed could never conform.
// Nor can a spec in Go, whose digest does not cover its code.
func PlaysAnywhere(s *scenario.Scenario) bool {
	return len(s.Needs()) == 0 && len(s.Settings) == 0 && s.Go == nil
}
