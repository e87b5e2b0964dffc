package target_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

func TestStartersLoadWithTheirSettingsOffAndOn(t *testing.T) {
	switchedOff := regexp.MustCompile(`(?m)^#(\S|  )`)
	for _, standalone := range []bool{false, true} {
		t.Run(fmt.Sprint("standalone=", standalone), func(t *testing.T) {
			g, text := gomega.NewWithT(t), string(target.Starter(standalone))
			dir := folder(t, map[string]string{"argo": "", "off.yaml": text, "on.yaml": switchedOff.ReplaceAllString(text, "$1")})
			off, err := target.Load(filepath.Join(dir, "off.yaml"), target.Options{})
			g.Expect(err).NotTo(gomega.HaveOccurred())
			g.Expect([]string{off.Name, off.Version}).To(gomega.HaveExactElements(target.StarterName, target.StarterVersion))
			g.Expect(off.Claims("hardening")).To(gomega.Equal(!standalone))
			g.Expect(off.Overlay.Labels).To(gomega.BeEmpty())
			for verb, options := range scenario.VerbOptions() {
				g.Expect(off.LacksAction(verb, nil)).To(gomega.BeEmpty())
				g.Expect(off.Actions[verb].Options).To(gomega.HaveLen(len(options)), verb)
			}
			on, err := target.Load(filepath.Join(dir, "on.yaml"), target.Options{})
			g.Expect(err).NotTo(gomega.HaveOccurred())
			g.Expect(on.Overlay.Labels).To(gomega.HaveLen(1))
			if !standalone {
				// Argo's CLI refuses a workflow of another instance, which would be held against the engine.
				command, err := on.Client("stop", "w", nil, nil)
				g.Expect(command.Env, err).To(gomega.ContainElement("ARGO_INSTANCEID=my-instance"))
			}
			g.Expect(on.Limits.Parallelism).To(gomega.Equal(10))
		})
	}
}

func TestEngineDirCountsFromItsFileAndYieldsToTheFlag(t *testing.T) {
	g := gomega.NewWithT(t)
	dir := folder(t, map[string]string{
		"base/t.yaml": head + "extends: argo\nversion: v4.1.2\nengineDir: bin", "base/bin/argo": "", "other/argo": "",
		"t.yaml": head + "extends: base/t.yaml",
	})
	for flag, wanted := range map[string]string{"": "base/bin/argo", filepath.Join(dir, "other"): "other/argo"} {
		loaded, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{EngineDir: flag})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		command, err := loaded.Client("stop", "w", nil, nil)
		g.Expect(command.Args, err).To(gomega.ContainElement(filepath.Join(dir, wanted)))
	}
}
