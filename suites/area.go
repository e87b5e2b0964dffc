package suites

import (
	"runtime"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/spec"
)

// area is a container of the spec tree. It holds the scenario files in fixtures/NAME, and the specs in Go of suites/NAME.go.
type area struct {
	name, title string
	file        string
	line        int
	specs       spec.Tree
}

// areas is filled by the files of this package, and does not change once it is initialised.
var areas []area

// describeArea adds an area to the tree. A folder of scenarios that has no such call is run all the same.
func describeArea(name, title string, specs ...spec.Tree) bool {
	_, file, line, _ := runtime.Caller(1)
	areas = append(areas, area{name, title, file, line, spec.Describe(name, specs...)})
	return true
}

// Specs returns the built-in specs that are written in Go. They are in the core of no line.
func Specs() ([]*scenario.Scenario, error) {
	var all spec.Tree
	for _, each := range areas {
		all = append(all, each.specs...)
	}
	return all.Scenarios()
}
