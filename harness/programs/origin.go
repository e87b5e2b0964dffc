package programs

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/mod/module"
)

// ownSource is where this file was when it was compiled.
func ownSource() string {
	_, file, _, _ := runtime.Caller(0)
	return file
}

// downloadedCommit finds the commit of a tag that `go install` fetched. Go leaves it out of the
// program, and keeps it in the module cache that holds source. It is "" once that cache is gone.
func downloadedCommit(source, tag string) string {
	cache, _, found := strings.Cut(source, "/"+Module+"@")
	if !found {
		return ""
	}
	data, err := os.ReadFile(filepath.Join(cache, "cache", "download", Module, "@v", tag+".info"))
	var info struct{ Origin struct{ Hash string } }
	if err != nil || json.Unmarshal(data, &info) != nil {
		return ""
	}
	return abbreviate(info.Origin.Hash)
}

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
