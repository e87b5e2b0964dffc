package programs

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"
)

// importedVersion finds our version from where source was compiled, or returns "". Go may list no
// dependencies in a test binary, and that is where a vendor's report is written.
func importedVersion(source string) string {
	if _, rest, inCache := strings.Cut(source, Module+"@"); inCache {
		escaped, _, _ := strings.Cut(rest, "/")
		version, _ := module.UnescapeVersion(escaped)
		return version
	}
	root, _, vendored := strings.Cut(source, "/vendor/"+Module+"/")
	if !vendored {
		return ""
	}
	list, _ := os.ReadFile(filepath.Join(root, "vendor", "modules.txt"))
	for line := range strings.Lines(string(list)) {
		// A module that is replaced has more words, and is not that version.
		if words := strings.Fields(line); len(words) == 3 && words[0] == "#" && words[1] == Module {
			return words[2]
		}
	}
	return ""
}
