// Package suites is the conformance suite as a tree of Ginkgo specs. Each area has a file here, such as retry.go, which
// holds its specs in Go, and a folder in fixtures, which holds its scenario files. `go test ./suites` runs them all.
//
// [Run] does the same from a Go test of your own, with scenario files and specs of your own added. Package
// [github.com/wfconform/wfconform/harness/spec] tells how to write a spec.
//
//	func TestConformance(t *testing.T) {
//		suites.Run(t, suites.Options{
//			Flags:    []string{"--cluster=existing", "--namespace=conformance", "--target=target.yaml"},
//			Fixtures: os.DirFS("fixtures"),
//			Specs:    spec.Describe("acme", spec.It(...)),
//		})
//	}
//
// # Running the test
//
// A whole run outlasts the ten minutes that go test allows, so give it -timeout=0 or a longer time. Shortly
// before a time-out the run stops, cleans up and writes what it has. Give -count=1 too: go test cannot know
// that your engine has changed, and would repeat a cached pass.
//
// The scenarios are Ginkgo specs, and Ginkgo runs once in a process. So call [Run] once, in a package with no
// Ginkgo specs of its own. Ginkgo's flags work, such as -ginkgo.v and -ginkgo.focus.
//
// # Programs
//
// The package compiles neither Kubernetes' servers nor the reference engine. An existing or kind cluster needs
// nothing more. The embedded cluster and the reference engine are separate programs, which are found in
// $WFCONFORM_BIN, else beside the wfconform on your PATH. Install the version that your go.mod names:
//
//	CGO_ENABLED=0 go install github.com/wfconform/wfconform/cmd/...@$(go list -m -f '{{.Version}}' github.com/wfconform/wfconform)
package suites
