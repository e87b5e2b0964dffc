package main

import (
	"os/exec"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/wfconform/wfconform/harness/programs"
)

// checkedOut asks git what a folder holds. Without git or a repository, the build has no stamp.
func checkedOut(dir string) (build programs.Build) {
	git := func(args ...string) string {
		output, err := exec.Command("git", append([]string{"--no-optional-locks", "-C", dir}, args...)...).Output()
		if err != nil {
			return ""
		}
		return strings.TrimSpace(string(output))
	}
	// Source that was unpacked inside another repository must not take that one's commit.
	if git("rev-parse", "--show-prefix") != "" {
		return build
	}
	if build.Commit = programs.Abbreviate(git("rev-parse", "--verify", "HEAD")); build.Commit == "" {
		return build
	}
	build.Modified = git("status", "--porcelain") != ""
	for tag := range strings.FieldsSeq(git("tag", "--points-at", "HEAD")) {
		if semver.Canonical(tag) == tag && semver.Compare(tag, build.Version) > 0 {
			build.Version = tag
		}
	}
	return build
}
