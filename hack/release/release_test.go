//go:build unix

package release

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onsi/gomega"
)

func run(g gomega.Gomega, dir string, words ...string) string {
	command := exec.Command(words[0], words[1:]...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	g.Expect(err).NotTo(gomega.HaveOccurred(), string(output))
	return strings.TrimSpace(string(output))
}

func TestTheStampFollowsTheCheckout(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	g, dir := gomega.NewWithT(t), t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	stamp, err := filepath.Abs("stamp.sh")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(run(g, dir, stamp)).To(gomega.BeEmpty())
	run(g, dir, "git", "init")
	run(g, dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "--allow-empty", "-m", "first")
	commit := run(g, dir, "git", "rev-parse", "HEAD")[:12]
	g.Expect(run(g, dir, stamp)).To(gomega.Equal("devel+" + commit))

	for _, tag := range []string{"nightly", "v1", "v0.1.0", "v0.1.0-rc.1"} {
		run(g, dir, "git", "tag", tag)
	}
	g.Expect(run(g, dir, stamp)).To(gomega.Equal("v0.1.0+" + commit))
	g.Expect(os.CopyFS(dir, fstest.MapFS{"unpacked/go.mod": {}})).To(gomega.Succeed())
	g.Expect(run(g, dir, stamp)).To(gomega.Equal("v0.1.0+" + commit + ".dirty"))
	g.Expect(run(g, filepath.Join(dir, "unpacked"), stamp)).To(gomega.BeEmpty())
}

// dryRun is what `make dist` would run.
func dryRun(g gomega.Gomega, variables ...string) string {
	return run(g, "../..", append([]string{"make", "--dry-run", "dist", "GORELEASER=goreleaser"}, variables...)...)
}

func TestAnArchiveIsNamedAfterTheTagIfThatSaysItAll(t *testing.T) {
	g := gomega.NewWithT(t)
	for stamp, name := range map[string]string{
		"":                          "devel",
		"devel+79b562e41c07":        "devel-79b562e41c07",
		"v0.1.0+79b562e41c07":       "v0.1.0",
		"v0.1.0+79b562e41c07.dirty": "v0.1.0-79b562e41c07.dirty",
	} {
		g.Expect(dryRun(g, "STAMP="+stamp)).To(gomega.ContainSubstring("ARCHIVE_VERSION='%s'", name))
	}
}

func TestOnlyTheBuildersLinuxGetsKubernetes(t *testing.T) {
	g := gomega.NewWithT(t)
	const platforms = "PLATFORMS=linux/amd64 linux/arm64"
	g.Expect(dryRun(g, platforms, "HOST_LINUX=linux/amd64")).To(gomega.ContainSubstring("FULL_PLATFORM='linux/amd64' CLI_PLATFORMS='linux/arm64'"))
	g.Expect(dryRun(g, platforms, "HOST_LINUX=")).To(gomega.ContainSubstring("FULL_PLATFORM='' CLI_PLATFORMS='linux/amd64 linux/arm64'"))
}

func TestEveryProgramIsReleased(t *testing.T) {
	g := gomega.NewWithT(t)
	configuration, err := os.ReadFile("../../.goreleaser.yaml")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	others, err := filepath.Glob("../../cmd/wfconform-*")
	g.Expect(others, err).NotTo(gomega.BeEmpty())
	for _, program := range others {
		g.Expect(strings.Count(string(configuration), "binary: "+filepath.Base(program)+",")).To(gomega.Equal(2), "%s, for amd64 and arm64", program)
	}
}

func TestLicencesAreGathered(t *testing.T) {
	g, file := gomega.NewWithT(t), filepath.Join(t.TempDir(), "licences")
	run(g, "../..", "hack/release/licences.sh", file, "./cmd/wfconform-sandbox")
	g.Expect(os.ReadFile(file)).To(gomega.ContainSubstring("==== golang.org/x/sys: LICENSE ====\n\nCopyright"))
}
