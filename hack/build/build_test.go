package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/programs"
)

func TestTheStampFollowsTheCheckout(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	g, dir := gomega.NewWithT(t), t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := func(args ...string) string {
		output, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.test"}, args...)...).CombinedOutput()
		g.Expect(err).NotTo(gomega.HaveOccurred(), string(output))
		return strings.TrimSpace(string(output))
	}
	g.Expect(checkedOut(dir)).To(gomega.BeZero())
	git("init")
	git("commit", "--allow-empty", "-m", "first")
	commit := git("rev-parse", "HEAD")[:12]
	g.Expect(checkedOut(dir)).To(gomega.Equal(programs.Build{Commit: commit}))
	g.Expect(releaseName(checkedOut(dir))).To(gomega.Equal("devel-" + commit))

	for _, tag := range []string{"nightly", "v1", "v0.1.0", "v0.1.0-rc.1"} {
		git("tag", tag)
	}
	g.Expect(releaseName(checkedOut(dir))).To(gomega.Equal("v0.1.0"))
	g.Expect(os.CopyFS(dir, fstest.MapFS{"unpacked/go.mod": {}})).To(gomega.Succeed())
	g.Expect(releaseName(checkedOut(dir))).To(gomega.Equal("v0.1.0-" + commit + ".dirty"))
	g.Expect(checkedOut(filepath.Join(dir, "unpacked"))).To(gomega.BeZero())
}

func TestProgressCountsPackagesAndPassesErrorsOn(t *testing.T) {
	const others = "go: downloading example.test/a v1.0.0\n# example.test/a\n./a.go:1:1: undefined: x"
	for period, counts := range map[time.Duration]string{
		0:         ` +0s  cli: compiling package 1 of at most 7\n +0s  cli: compiling package 2 of at most 7\n`,
		time.Hour: "",
	} {
		var out strings.Builder
		showProgress(&out, strings.NewReader("fmt\nk8s.io/client-go/rest\n"+others), period, "cli", func() int { return 7 })
		gomega.NewWithT(t).Expect(out.String()).To(gomega.MatchRegexp("^" + counts + others + "$"))
	}
}

func TestOnlyTheBuildersLinuxGetsKubernetes(t *testing.T) {
	g, linux, mac := gomega.NewWithT(t), platform{"linux", "amd64"}, platform{"darwin", "arm64"}
	archive, names := contents(linux, linux, "v0.1.0")
	g.Expect(archive).To(gomega.Equal("wfconform_v0.1.0_linux_amd64"))
	commands, err := os.ReadDir("../../cmd")
	g.Expect(commands, err).To(gomega.HaveLen(len(names)))
	for _, command := range commands {
		g.Expect(names).To(gomega.ContainElement(command.Name()))
	}
	for _, pair := range [][2]platform{{{"linux", "arm64"}, linux}, {mac, mac}, {linux, mac}} {
		archive, names = contents(pair[0], pair[1], "v0.1.0")
		g.Expect(archive).To(gomega.HavePrefix("wfconform-cli_v0.1.0_"))
		g.Expect(names).To(gomega.HaveExactElements("wfconform"))
	}
}

func TestATarballIgnoresTheBuildersUmask(t *testing.T) {
	g := gomega.NewWithT(t)
	var packed bytes.Buffer
	g.Expect(writeTarball(&packed, fstest.MapFS{"a/LICENSE": {Mode: 0o600}, "a/wfconform": {Mode: 0o700, Data: []byte("x")}})).To(gomega.Succeed())
	plain, err := gzip.NewReader(&packed)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	archive := tar.NewReader(plain)
	g.Expect(archive.Next()).To(gomega.And(gomega.HaveField("Name", "a/LICENSE"), gomega.HaveField("Mode", int64(0o644))))
	g.Expect(archive.Next()).To(gomega.And(gomega.HaveField("Name", "a/wfconform"), gomega.HaveField("Mode", int64(0o755)), gomega.HaveField("Size", int64(1))))
}

func TestChecksumsCoverOneRelease(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	g.Expect(os.CopyFS(dir, fstest.MapFS{
		"wfconform_v0.1.0_linux_amd64.tar.gz": {}, "wfconform-cli_v0.1.0_windows_amd64.zip": {}, "wfconform_v0.1.0-rc.1_linux_amd64.tar.gz": {},
	})).To(gomega.Succeed())
	g.Expect(writeChecksums(dir, "v0.1.0")).To(gomega.Succeed())
	const ofNothing = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855  "
	g.Expect(os.ReadFile(filepath.Join(dir, "SHA256SUMS"))).To(gomega.BeEquivalentTo(
		ofNothing + "wfconform-cli_v0.1.0_windows_amd64.zip\n" + ofNothing + "wfconform_v0.1.0_linux_amd64.tar.gz\n"))
}
