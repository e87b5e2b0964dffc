// Package example is a vendor's conformance test. Copy the folder into your module, or run it here:
//
//	WFCONFORM_BIN=$PWD/bin go test ./suites/testdata/example -count=1 -v
package example

import (
	"os"
	"testing"

	"github.com/wfconform/wfconform/suites"
)

func TestConformance(t *testing.T) {
	suites.Run(t, suites.Options{
		Flags: []string{
			"--cluster=embedded",
			"--target=target.yaml",
			// go test -artifacts keeps this folder.
			"--out=" + t.ArtifactDir(),
			// Without this line, all scenarios run.
			"--focus=^acme/|^retry/steps-exhaust-limit$",
		},
		Fixtures: os.DirFS("fixtures"),
	})
}
