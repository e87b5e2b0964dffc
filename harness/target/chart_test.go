package target_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/target"
)

func TestAnUnclearSourceOfTheEngineIsRefused(t *testing.T) {
	for body, want := range map[string]string{
		"images: [{from: a}]":                            "t.yaml:4:10: an image needs a name",
		"images: [{name: a, archive: b, files: {c: d}}]": "not from both",
		"published: [{name: a, image: b}]":               "either an image and a path, or a url",
		"published: [{name: a/b, url: c}]":               "without a slash",
		"start: {kustomize: a, helm: {chart: b}}":        "only one of",
		"start: {helm: {version: 1}}":                    "start.helm needs a chart",
	} {
		gomega.NewWithT(t).Expect(load(t, "name: t\n"+body, target.Options{})).Error().To(gomega.MatchError(gomega.ContainSubstring(want)), body)
	}
}

func TestAChartAndItsValuesArePartOfTheTarget(t *testing.T) {
	g := gomega.NewWithT(t)
	files := map[string]string{"t.yaml": head + "name: t\nstart: {helm: {chart: chart, valuesFiles: [v.yaml]}}", "v.yaml": "a: 1", "chart/templates/a.yaml": "a"}
	content := func(dir string) [][]byte {
		loaded, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return loaded.Content()
	}
	original := content(folder(t, files))
	g.Expect(content(folder(t, files))).To(gomega.Equal(original), "wherever it is kept")
	for _, name := range []string{"v.yaml", "chart/templates/a.yaml"} {
		dir := folder(t, files)
		g.Expect(os.WriteFile(filepath.Join(dir, name), []byte("b: 2"), 0o644)).To(gomega.Succeed())
		g.Expect(content(dir)).NotTo(gomega.Equal(original), name)
	}
}

func TestTheBasesOfAKustomizeFolderAreAmongTheTargetsFiles(t *testing.T) {
	g := gomega.NewWithT(t)
	dir := folder(t, map[string]string{
		"t.yaml": head + "name: t\nstart: {kustomize: test}", "test/kustomization.yaml": "resources: [../base, 'https://a.test/b']",
		"base/Kustomization": "{components: [../test], patches: [{path: ../patch.yaml}]}", "patch.yaml": "", "other/a.yaml": "",
	})
	loaded, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(loaded.Files()).To(gomega.ConsistOf(
		filepath.Join(dir, "t.yaml"), filepath.Join(dir, "test"), filepath.Join(dir, "base"), filepath.Join(dir, "patch.yaml")))
}
