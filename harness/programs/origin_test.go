package programs

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAnImportedSuiteKnowsItsVersion(t *testing.T) {
	vendored := func(line string) string {
		dir := filepath.Join(t.TempDir(), "vendor")
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "modules.txt"), []byte("# example.test/other v9.0.0\n# "+Module+line+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.ToSlash(dir) + "/" + Module
	}
	for root, wanted := range map[string]string{
		"/go/pkg/mod/" + Module + "@v1.2.3":       "v1.2.3",
		"/go/pkg/mod/" + Module + "@v1.2.3-!r!c1": "v1.2.3-RC1",
		Module + "@v1.2.3":                        "v1.2.3",
		"/src/wfconform":                          "",
		vendored(" v1.2.3"):                       "v1.2.3",
		vendored(" v1.2.3 => ../fork"):            "",
	} {
		if got := importedVersion(root + "/harness/programs/origin.go"); got != wanted {
			t.Errorf("under %s the version is %q, not %q", root, got, wanted)
		}
	}
}
