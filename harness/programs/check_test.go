package programs

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
)

func TestTheRemedyNamesTheVersionToGet(t *testing.T) {
	const install = "`CGO_ENABLED=0 go install github.com/wfconform/wfconform/cmd/...@"
	g := gomega.NewWithT(t)
	g.Expect(remedy(Build{Version: "v0.1.0", Commit: "abc"}, "linux")).To(gomega.ContainSubstring(install + "v0.1.0`"))
	g.Expect(remedy(Build{Commit: "abc"}, "linux")).To(gomega.ContainSubstring(install + "abc`"))
	g.Expect(remedy(Build{Commit: "abc", Modified: true}, "linux")).
		To(gomega.And(gomega.ContainSubstring("run `make build`"), gomega.Not(gomega.ContainSubstring(install))))
	g.Expect(remedy(Build{Version: "v0.1.0"}, "darwin")).To(gomega.ContainSubstring("need Linux"))
}

func TestAnImporterFindsTheProgramsThroughPATH(t *testing.T) {
	g, installed, links := gomega.NewWithT(t), t.TempDir(), t.TempDir()
	g.Expect(os.WriteFile(filepath.Join(installed, CLI), nil, 0o755)).To(gomega.Succeed())
	g.Expect(os.Symlink(filepath.Join(installed, CLI), filepath.Join(links, CLI))).To(gomega.Succeed())
	t.Setenv("PATH", links)
	t.Setenv(DirVariable, "")
	resolved, err := filepath.EvalSymlinks(installed)
	g.Expect(resolved, err).NotTo(gomega.BeEmpty())
	g.Expect(Dir()).To(gomega.Equal(resolved))
	t.Setenv(DirVariable, links)
	g.Expect(Dir()).To(gomega.Equal(links))
}

// build makes an empty program under the name of one of ours.
func build(t *testing.T, name string, stamp Build, cgo string) string {
	g, dir := gomega.NewWithT(t), t.TempDir()
	g.Expect(os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}"), 0o600)).To(gomega.Succeed())
	command := exec.Command("go", "build", "-trimpath=false", "-ldflags=-s -w "+stampFlag+stamp.String(), "-o", name, "main.go")
	command.Dir, command.Env = dir, append(os.Environ(), "CGO_ENABLED="+cgo)
	output, err := command.CombinedOutput()
	g.Expect(err).NotTo(gomega.HaveOccurred(), string(output))
	return filepath.Join(dir, name)
}

func TestAProgramOfAnotherVersionIsRefused(t *testing.T) {
	g, old := gomega.NewWithT(t), Build{Version: "v0.1.0"}
	path := build(t, Executor, old, "0")
	g.Expect(inspect(path, old)).To(gomega.Equal(old))
	g.Expect(inspect(path, Build{})).To(gomega.Equal(old))
	_, err := inspect(path, Build{Version: "v0.2.0"})
	g.Expect(err).To(gomega.MatchError("is version v0.1.0, and wfconform is v0.2.0"))
}

func TestCgoIsRefusedOnlyInPods(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(Check(build(t, Executor, Build{}, "1"))).To(gomega.MatchError(gomega.ContainSubstring("built with CGO_ENABLED=1")))
	g.Expect(Check(build(t, Sandbox, Build{}, "1"))).To(gomega.Succeed())
}
