package programs

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"

	"github.com/onsi/gomega"
)

const (
	hash   = "79b562e41c07aaaaaaaaaaaaaaaaaaaaaaaaaaaa"
	commit = "79b562e41c07"
	pseudo = "v0.0.0-20260102030405-" + commit
)

func built(main debug.Module, settings ...string) *debug.BuildInfo {
	info := &debug.BuildInfo{Main: main}
	for i := 0; i < len(settings); i += 2 {
		info.Settings = append(info.Settings, debug.BuildSetting{Key: settings[i], Value: settings[i+1]})
	}
	return info
}

func own(version string) debug.Module { return debug.Module{Path: Module, Version: version} }

func vendors(dependency debug.Module) *debug.BuildInfo {
	info := built(debug.Module{Path: "example.test/engine", Version: "v9.0.0"}, "vcs.revision", "bbbbbbbbbbbbbbbb")
	info.Deps = []*debug.Module{&dependency}
	return info
}

func TestEachWayOfBuildingIsNamed(t *testing.T) {
	made := func(b Build) *debug.BuildInfo {
		return built(own("(devel)"), "-ldflags", "-s -w "+stampFlag+b.String())
	}
	for name, test := range map[string]struct {
		info         *debug.BuildInfo
		word, commit string
	}{
		"no stamp":                   {built(own("(devel)"), "-ldflags", "-s -w"), "devel", ""},
		"make":                       {made(Build{Commit: commit}), "devel+" + commit, commit},
		"make without git":           {made(Build{}), "devel", ""},
		"make at a tag, with edits":  {made(Build{"v0.1.0-rc.1", commit, true}), "v0.1.0-rc.1+" + commit + ".dirty", commit},
		"go install in a clone":      {built(own(pseudo+"+dirty"), "vcs.revision", hash, "vcs.modified", "true"), pseudo + "+dirty", commit},
		"go install in a tag's tree": {built(own("v0.1.0"), "vcs.revision", hash), "v0.1.0+" + commit, commit},
		"go install of a commit":     {built(own(pseudo)), pseudo, commit},
		"go install of a tag":        {built(own("v0.1.0")), "v0.1.0", ""},
		"a vendor's test":            {vendors(own(pseudo)), pseudo, commit},
		"a vendor's local copy":      {vendors(debug.Module{Path: Module, Version: "v0.1.0", Replace: &debug.Module{Path: "../x", Version: "(devel)"}}), "devel", ""},
	} {
		got := buildOf(test.info)
		if got.String() != test.word || got.Commit != test.commit || parse(got.String()) != got {
			t.Errorf("%s: got %s (%#v), want %s with the commit %q", name, got, got, test.word, test.commit)
		}
	}
}

func TestDiffers(t *testing.T) {
	for _, test := range []struct {
		a, b   string
		differ bool
	}{
		{"devel", "v0.1.0", false},
		{"devel+" + commit + ".dirty", pseudo, false},
		{"v0.1.0+" + commit, "v0.1.0", false},
		{"v0.1.0", "v0.2.0", true},
		{"devel+" + commit, "v0.1.0", true},
		{"devel+" + commit, "devel+bbbbbbbbbbbb", true},
	} {
		if a, b := parse(test.a), parse(test.b); a.Differs(b) != test.differ || b.Differs(a) != test.differ {
			t.Errorf("%s and %s: want differ=%t", test.a, test.b, test.differ)
		}
	}
}

func TestATagsCommitComesFromTheModuleCache(t *testing.T) {
	cache := t.TempDir()
	dir := filepath.Join(cache, "cache", "download", Module, "@v")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "v0.1.0.info"), []byte(`{"Version":"v0.1.0","Origin":{"VCS":"git","Hash":"`+hash+`"}}`), 0o644); err != nil {
		t.Fatal(err)
	}
	for tag, want := range map[string]string{"v0.1.0": commit, "v0.2.0": ""} {
		if got := downloadedCommit(cache+"/"+Module+"@"+tag+"/harness/programs/origin.go", tag); got != want {
			t.Errorf("%s: got %q, want %q", tag, got, want)
		}
	}
}

func TestTheMakefileSetsTheStamp(t *testing.T) {
	gomega.NewWithT(t).Expect(os.ReadFile("../../Makefile")).To(gomega.ContainSubstring(stampFlag + "$(STAMP)"))
}
