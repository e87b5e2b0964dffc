package suites

import (
	"slices"

	"github.com/onsi/ginkgo/v2/types"

	"github.com/wfconform/wfconform/harness/spec"
)

// areas has where each is described, and builtIn their specs in Go. Neither changes once the package is initialised.
var (
	areas   = map[string]types.CodeLocation{}
	builtIn spec.Tree
)

// describeArea adds a container to the spec tree. It holds the scenario files in fixtures/NAME, and the specs that are given here.
// A folder that no file describes is run all the same.
func describeArea(name string, specs ...spec.Tree) bool {
	areas[name], builtIn = types.NewCodeLocation(1), append(builtIn, spec.Describe(name, specs...)...)
	return true
}

// Specs returns the built-in specs that are written in Go. They are in the core of no line.
func Specs() spec.Tree { return slices.Clone(builtIn) }
