package target_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// awkwardValues mean something to a shell, a flag parser, YAML or the expansion itself.
func awkwardValues() []string {
	return []string{
		"", "-n", "--help", "two words", "${namespace}", "${dollar}", "$1 `id` $(id); *", `a"b'c\d+`, "x\nkind: Secret\n---", "a: [b, #c", "null", "~", "no", "007", "<<",
	}
}

// valueTarget uses ${value} in an action, and in a manifest in each of YAML's styles.
func valueTarget(t testing.TB) *target.Target {
	dir := folder(t, map[string]string{
		"client": "", "client.exe": "",
		"map.yaml": `apiVersion: v1
kind: ConfigMap
metadata: {name: m, annotations: {flow: ${value}}}
data:
  bare: &anchor ${value}
  alias: *anchor
  double: "${value}"
  single: '${value}'
  block: |-
    ${value}
  other: ${HOME} ${dollar}{value}
`,
		"t.yaml": head + `name: t
setup: {cluster: [map.yaml]}
clientEnv: {KEPT: "${HOME}"}
actions: {stop: {command: [./client, "${workflow}"], options: {message: [--message, "${value}", "--again=${value}"]}}}`,
	})
	loaded, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{})
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return loaded
}

func expectValueStaysText(g gomega.Gomega, loaded *target.Target, value string) {
	command, err := loaded.Client("stop", "w", []scenario.Option{{Name: "message", Value: value}}, target.Variables{"namespace": "n"})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(command.Args[1:]).To(gomega.Equal([]string{"w", "--message", value, "--again=" + value}))
	g.Expect(command.Env).To(gomega.ContainElement("KEPT=${HOME}"))

	objects, err := loaded.Manifests(loaded.Setup.Cluster, target.Variables{"namespace": "n", "value": value})
	g.Expect(objects, err).To(gomega.HaveLen(1))
	g.Expect(objects[0].GetAnnotations()).To(gomega.Equal(map[string]string{"flow": value}))
	g.Expect(objects[0].Object["data"]).To(gomega.Equal(map[string]any{
		"bare": value, "alias": value, "double": value, "single": value, "block": value, "other": "${HOME} ${value}",
	}))
}

func TestABareVariableMayBeANumber(t *testing.T) {
	g := gomega.NewWithT(t)
	dir := folder(t, map[string]string{
		"t.yaml": head + "name: t\nsetup: {cluster: [m.yaml], namespace: [empty.yaml]}", "empty.yaml": "# nothing\n",
		"m.yaml": "{apiVersion: example.com/v1, kind: Engine, metadata: {name: ${value}}, spec: {workers: ${value}, label: '${value}'}}",
	})
	loaded, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	objects, err := loaded.Manifests(loaded.Setup.Cluster, target.Variables{"value": "4"})
	g.Expect(objects, err).To(gomega.HaveExactElements(gomega.HaveField("GetName()", "4")))
	g.Expect(objects[0].Object["spec"]).To(gomega.Equal(map[string]any{"workers": int64(4), "label": "4"}))
	g.Expect(loaded.Manifests(loaded.Setup.Namespace, nil)).Error().To(gomega.MatchError(gomega.ContainSubstring("empty.yaml, which holds no manifest")))
}

func TestAFoldersNameIsNotExpanded(t *testing.T) {
	g := gomega.NewWithT(t)
	dir := folder(t, map[string]string{
		"${bin} ${x}/client": "", "${bin} ${x}/client.exe": "", "${bin} ${x}/t.yaml": head + "name: t\nactions: {stop: {command: [./client]}}",
	})
	loaded, err := target.Load(filepath.Join(dir, "${bin} ${x}", "t.yaml"), target.Options{Bin: "other"})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(loaded.Client("stop", "w", nil, nil)).To(gomega.HaveField("Args", []string{filepath.Join(dir, "${bin} ${x}", "client")}))
}

// FuzzText takes its input as a variable's value, which must arrive unchanged, and as a range
// of versions, which must mean the same when it is printed and read again.
func FuzzText(f *testing.F) {
	for _, seed := range append(awkwardValues(), ">=3.5.6 <4.2", "~3.6 || ^4.1.x", "3.4 - 3.6, !=3.5.5") {
		f.Add(seed)
	}
	loaded := valueTarget(f)
	f.Fuzz(func(t *testing.T, text string) {
		g := gomega.NewWithT(t)
		expectValueStaysText(g, loaded, text)
		var first, again target.Versions
		if first.UnmarshalText([]byte(text)) != nil {
			return
		}
		g.Expect(again.UnmarshalText([]byte(first.String()))).To(gomega.Succeed())
		loaded.Features = []target.Feature{{Name: "first", Versions: first}, {Name: "again", Versions: again}}
		for i := range 200 {
			loaded.Version = fmt.Sprintf("v%d.%d.%d", i/40, i/5%8, i%5*3)
			g.Expect(loaded.Claims("again")).To(gomega.Equal(loaded.Claims("first")), "%s in %s", loaded.Version, first)
		}
	})
}
