// Package nodeimage holds the recipe of the offline kind node image. See docs/guides/kind-offline.md.
package nodeimage

import (
	"os"
	"testing"

	"golang.org/x/mod/modfile"
)

func requirements(t *testing.T, path string) map[string]string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	versions := map[string]string{}
	for _, required := range file.Require {
		versions[required.Mod.Path] = required.Mod.Version
	}
	return versions
}

// With other versions the node would run another Kubernetes than the embedded
// cluster does, and would compile it a second time.
func TestProgramsUseTheProjectsVersions(t *testing.T) {
	project := requirements(t, "../../go.mod")
	for module, version := range requirements(t, "programs/go.mod") {
		if want, shared := project[module]; shared && version != want {
			t.Errorf("in hack/nodeimage/programs, run: go get %s@%s (it has %s)", module, want, version)
		}
	}
}
