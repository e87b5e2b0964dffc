package run

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/target"
)

func TestAReportIsNoChangeOfTheEngine(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	t.Setenv(programs.DirVariable, t.TempDir())
	t.Chdir(dir)
	save := func(name, text string) {
		g.Expect(os.MkdirAll(filepath.Dir(name), 0o755)).To(gomega.Succeed())
		g.Expect(os.WriteFile(name, []byte(text), 0o600)).To(gomega.Succeed())
	}
	w := watch{options: Options{Out: DefaultOut}, engineFiles: []string{dir}, progress: &progress{out: io.Discard}}
	before := w.engineStamp()
	save(DefaultOut+"/evidence/a.yaml", "")
	g.Expect(w.engineStamp()).To(gomega.Equal(before))
	save("t.yaml", "{apiVersion: wfconform/v1, kind: Target, extends: reference, start: {kustomize: .}}")
	g.Expect(w.engineStamp()).NotTo(gomega.Equal(before))

	var flags pflag.FlagSet
	w.options.Bind(&flags)
	g.Expect(flags.Parse([]string{"--cluster", "existing", "--target", "t.yaml", "--out", "."})).To(gomega.Succeed())
	g.Expect(w.prepare(t.Context())).Error().To(gomega.MatchError(gomega.ContainSubstring("--out is a folder of the engine's files")))
}

func TestWhatNoFileTellsOfIsInstalledForEachTry(t *testing.T) {
	moves := func(start target.Start) bool { return mayMove(target.Installed{}, &target.Target{Start: start}) }
	g := gomega.NewWithT(t)
	g.Expect(moves(target.Start{Kustomize: "test"})).To(gomega.BeTrue())
	g.Expect(moves(target.Start{Helm: &target.Helm{Chart: "a/b"}})).To(gomega.BeTrue())
	g.Expect(moves(target.Start{Helm: &target.Helm{Chart: "a/b", Version: "1.0.0"}})).To(gomega.BeFalse())
	g.Expect(moves(target.Start{Helm: &target.Helm{Chart: t.TempDir()}})).To(gomega.BeFalse())
}
