package suites_test

import (
	"os"
	"testing"

	"github.com/wfconform/wfconform/suites"
)

// A test of an engine that is installed. The folder testdata/example holds one that runs as it is.
func ExampleRun() {
	// In your package this is func TestConformance(t *testing.T).
	_ = func(t *testing.T) {
		suites.Run(t, suites.Options{
			Flags:    []string{"--cluster=existing", "--namespace=conformance", "--target=target.yaml", "--out=report"},
			Fixtures: os.DirFS("fixtures"),
		})
	}
}
