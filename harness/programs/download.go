package programs

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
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
	return Abbreviate(info.Origin.Hash)
}
