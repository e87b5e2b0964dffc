package programs

import (
	"cmp"
	"runtime/debug"
	"strings"
	"sync"

	"golang.org/x/mod/module"
)

// Module is wfconform's module path.
const Module = "github.com/wfconform/wfconform"

const (
	// untagged stands for the version of a build that Go or git gave none.
	untagged = "devel"
	// commitLength is that of the commit in a pseudo-version.
	commitLength = 12
)

// Build identifies the source of a program. The zero value is a build without a stamp.
type Build struct {
	// Version is the module version or tag, if there is one.
	Version string
	// Commit is abbreviated, and empty if unknown.
	Commit string
	// Modified reports changes that were not committed.
	Modified bool
}

// stamp is set by the linker. Go's own stamp is often turned off, and is wrong or missing in a git work tree.
var stamp string

// stampFlag is how the Makefile sets it. Go records the flag in the program, so it also stamps one that does not import this package.
const stampFlag = "-X=" + Module + "/harness/programs.stamp="

// CurrentBuild is the build of the running program.
var CurrentBuild = sync.OnceValue(func() Build {
	if stamp != "" {
		return parse(stamp)
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Build{}
	}
	build := buildOf(info)
	if build == (Build{}) && info.Main.Path != Module {
		build = parse(importedVersion(ownSource()))
	}
	if build.Commit == "" && build.Version != "" {
		build.Commit = downloadedCommit(ownSource(), build.Version)
	}
	return build
})

// Version is the running program's build, as one word.
func Version() string { return CurrentBuild().String() }

// buildOf reads what the toolchain recorded in a program.
func buildOf(info *debug.BuildInfo) Build {
	for flag := range strings.FieldsSeq(buildSetting(info, "-ldflags")) {
		if stamped, found := strings.CutPrefix(flag, stampFlag); found && stamped != "" {
			return parse(stamped)
		}
	}
	if info.Main.Path == Module {
		build := parse(info.Main.Version)
		build.Commit = cmp.Or(abbreviate(buildSetting(info, "vcs.revision")), build.Commit)
		build.Modified = buildSetting(info, "vcs.modified") == "true"
		return build
	}
	// In a vendor's test, the main module and its commit are the vendor's.
	for _, dependency := range info.Deps {
		if dependency.Path == Module {
			return parse(cmp.Or(dependency.Replace, dependency).Version)
		}
	}
	return Build{}
}

func buildSetting(info *debug.BuildInfo, key string) string {
	for _, setting := range info.Settings {
		if setting.Key == key {
			return setting.Value
		}
	}
	return ""
}

// String has the form of a semantic version with build metadata, such as v0.1.0+79b562e41c07.
func (b Build) String() string {
	var metadata []string
	if b.Commit != "" && !strings.HasSuffix(b.Version, b.Commit) {
		metadata = append(metadata, b.Commit)
	}
	if b.Modified {
		metadata = append(metadata, "dirty")
	}
	return strings.TrimSuffix(cmp.Or(b.Version, untagged)+"+"+strings.Join(metadata, "."), "+")
}

// parse reads the result of String, or a version that Go stamped.
func parse(text string) (b Build) {
	name, metadata, _ := strings.Cut(text, "+")
	if name != untagged && name != "(devel)" {
		b.Version = name
	}
	if module.IsPseudoVersion(name) {
		b.Commit, _ = module.PseudoVersionRev(name)
	}
	for word := range strings.SplitSeq(metadata, ".") {
		if word == "dirty" {
			b.Modified = true
		} else if len(word) == commitLength {
			b.Commit = word
		}
	}
	return b
}

func abbreviate(commit string) string { return commit[:min(len(commit), commitLength)] }

// Differs reports that two programs surely come from different commits. One without a stamp differs from none.
func (b Build) Differs(other Build) bool {
	switch {
	case b == Build{} || other == Build{}:
		return false
	case b.Commit != "" && other.Commit != "":
		return b.Commit != other.Commit
	}
	return b.Version != other.Version
}
