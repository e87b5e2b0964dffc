package target_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

const head = "apiVersion: wfconform/v1\nkind: Target\n"

// folder writes files into a new folder whose name has a space and a letter outside ASCII.
func folder(t testing.TB, files map[string]string) string {
	g, dir := gomega.NewWithT(t), filepath.Join(t.TempDir(), "my tärget")
	for name, text := range files {
		g.Expect(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755)).To(gomega.Succeed())
		g.Expect(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755)).To(gomega.Succeed())
	}
	return dir
}

func load(t *testing.T, body string, options target.Options) (*target.Target, error) {
	return target.Load(filepath.Join(folder(t, map[string]string{"t.yaml": head + body}), "t.yaml"), options)
}

func mustLoad(t *testing.T, body string, options target.Options) *target.Target {
	loaded, err := load(t, body, options)
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return loaded
}

func TestBuiltInTargetsHaveReadableManifests(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, name := range []string{"reference", "argo", "argo-initless"} {
		loaded, err := target.Load(name, target.Options{Version: "v4.1.2"})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		for _, sources := range [][]target.Source{loaded.Setup.Namespace, loaded.Start.Manifests} {
			objects, err := loaded.Manifests(sources, target.Variables{"namespace": "n"})
			g.Expect(objects, err).NotTo(gomega.BeEmpty())
			for _, object := range objects {
				g.Expect(object.MarshalJSON()).NotTo(gomega.ContainSubstring("${"), object.GetName())
			}
		}
	}
}

func TestExtends(t *testing.T) {
	g := gomega.NewWithT(t)
	account := func(name string) string {
		return "{apiVersion: v1, kind: ServiceAccount, metadata: {name: '" + name + "'}}"
	}
	dir := folder(t, map[string]string{
		"base/t.yml": head + `name: base
version: 3.10
reactionTime: 2s
features: [{name: old}]
setup: {namespace: [account.yaml]}
limits: {parallelism: 4, retention: 2}
overlay: {labels: {a: base, b: base}, spec: {serviceAccountName: base, securityContext: {runAsUser: 1}}}`,
		"base/account.yaml": account("base"),
		"more/account.yaml": account("in-${namespace}"),
		"more/notes.txt":    "not a manifest",
		"t.yaml": head + `extends: base/t.yml
name: fork
reactionTime: 2500ms
features: []
setup: {namespace: [more]}
limits: {retention: 0}
overlay: {labels: {b: fork}, spec: {serviceAccountName: null}}`,
	})
	fork, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect([]any{fork.Name, fork.Version, fork.Scale(), fork.Claims("old")}).To(gomega.Equal([]any{"fork", "3.10", 3, false}))
	g.Expect(fork.Limits).To(gomega.Equal(target.Limits{Parallelism: 4, Retention: new(0)}))
	g.Expect(fork.Overlay.Labels).To(gomega.Equal(map[string]string{"a": "base", "b": "fork"}))
	g.Expect(fork.Overlay.Spec).To(gomega.And(gomega.HaveLen(1), gomega.HaveKey("securityContext")))
	g.Expect(fork.Manifests(fork.Setup.Namespace, target.Variables{"namespace": "n"})).
		To(gomega.HaveExactElements(gomega.HaveField("GetName()", "base"), gomega.HaveField("GetName()", "in-n")))
}

const ranged = `name: e
features: [{name: cap, versions: ">=3.7"}]
knownFailures:
  - {scenario: s, breaks: [tree], versions: "<4.1.2"}
  - {scenario: s, breaks: [timing/2], versions: ">=3.7 <4"}
`

func TestVersionRanges(t *testing.T) {
	for _, test := range []struct {
		more, version, breaks string
		claims                bool
	}{
		{"", "v3.6.12", "tree", false},
		{"", "3.10.0", "timing/2", true},
		{"", "v4.1.1", "tree", true},
		{"", "v4.1.2-rc1+acme", "", true},
		{"version: v4.1.2", "v3.6.0", "tree", false},
		{"basedOn: v3.7.1", "latest+abc", "timing/2", true},
	} {
		g, loaded, breaks := gomega.NewWithT(t), mustLoad(t, ranged+test.more, target.Options{Version: test.version}), ""
		if known := loaded.KnownFailure("s"); known != nil {
			breaks = known.Breaks[0]
		}
		g.Expect([]any{loaded.Version, breaks, loaded.Claims("cap")}).To(gomega.Equal([]any{test.version, test.breaks, test.claims}))
		g.Expect(loaded.KnownFailure("other")).To(gomega.BeNil())
	}
}

func TestCommands(t *testing.T) {
	g := gomega.NewWithT(t)
	dir := folder(t, map[string]string{"argo": "", "argo.exe": "", "workflow-controller": "", "workflow-controller.exe": ""})
	argo := mustLoad(t, "extends: argo\nreactionTime: 10s", target.Options{EngineDir: dir, Version: "v4.1.2"})
	g.Expect(argo.Reaction()).To(gomega.Equal(10 * time.Second))
	place := target.Variables{"namespace": "n", "kubeconfig": "k"}
	g.Expect(argo.Controller(place)).To(gomega.HaveField("Env", gomega.ContainElements("DEFAULT_REQUEUE_TIME=10s", "KUBECONFIG=k")))
	g.Expect(argo.Client("retry", "w", []scenario.Option{{Name: "parameters", Value: "a=b ${namespace}"}}, place)).
		To(gomega.HaveField("Args", []string{dir + "/argo", "retry", "w", "-n", "n", "-p", "a=b ${namespace}"}))
	g.Expect(argo.LocalImages()).Error().To(gomega.MatchError(gomega.ContainSubstring("argoexec")))
	g.Expect(mustLoad(t, "extends: argo\nversion: v4.1.2", target.Options{}).Controller(place)).Error().
		To(gomega.MatchError(gomega.ContainSubstring("give --engine-dir")))
}

func TestASettingAddsToTheControllersCommand(t *testing.T) {
	g := gomega.NewWithT(t)
	dir := folder(t, map[string]string{
		"map.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: 'limit-${value}'}}",
		"t.yaml":   head + "extends: argo\nstart: {local: {settings: {limit: {args: ['--limit=${value}'], env: {LIMIT: '${value}'}, manifests: [map.yaml]}}}}",
	})
	fork, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{Version: "v4.1.2"})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(fork.Start.Local.Settings).To(gomega.HaveKey("parallelism"))
	command := target.Command{Args: []string{"controller"}}
	g.Expect(fork.Configure(&command, fork.Start.Local.Settings["limit"], "2", nil)).To(gomega.HaveExactElements(gomega.HaveField("GetName()", "limit-2")))
	g.Expect(command).To(gomega.Equal(target.Command{Args: []string{"controller", "--limit=2"}, Env: []string{"LIMIT=2"}}))
}

func TestCRDFolderMayHoldOtherFiles(t *testing.T) {
	g := gomega.NewWithT(t)
	dir := folder(t, map[string]string{
		"crds/kustomization.yaml": "resources: [a.yaml]", "crds/README.md": "a: b: c",
		"crds/a.yaml": "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a}}",
	})
	argo := mustLoad(t, "extends: argo", target.Options{EngineDir: dir, Version: "v4.1.2"})
	g.Expect(argo.CRDs()).To(gomega.HaveExactElements(gomega.HaveField("GetName()", "a")))
	g.Expect(os.Remove(filepath.Join(dir, "crds", "a.yaml"))).To(gomega.Succeed())
	g.Expect(argo.CRDs()).Error().To(gomega.MatchError(gomega.ContainSubstring("there is no CustomResourceDefinition in")))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = head + "name: é\nlimits: {parallelism: 4}\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		wide, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "---\n# note\n---\n" + clean + "---\n", strings.Replace(clean, "4", `"4"`, 1),
		`{"kind": "List", "items": [{"apiVersion": "wfconform/v1", "kind": "Target", "name": "\u00e9", "limits": {"parallelism": 4}}]}`,
	} {
		gomega.NewWithT(t).Expect(target.Load(filepath.Join(folder(t, map[string]string{"t": text}), "t"), target.Options{})).
			To(gomega.And(gomega.HaveField("Name", "é"), gomega.HaveField("Limits.Parallelism", 4)))
	}
}

func TestRefusals(t *testing.T) {
	for body, want := range map[string]string{
		"version: v1":                     "the target needs a name",
		"name: e\nreactonTime: 1s":        `t.yaml:4:1: unknown field "reactonTime"; did you mean "reactionTime"?`,
		"name: e\nreactionTime: -1s":      "t.yaml:4:15: reactionTime must be between",
		"limits: {retention: -1}":         "t.yaml:3:9: a limit cannot be negative",
		"images: [{name: i, files: {}}]":  "t.yaml:3:10: an image needs a name and files",
		"actions: {retyr: {}}":            `unknown action "retyr"; did you mean "retry"?`,
		"extends: t.yaml":                 "the target extends itself",
		"extends: argoo":                  "t.yaml:3:10: there is no target",
		"name: e\n---\n" + head:           "a target file is one document",
		"features: [{versions: newer}]":   `t.yaml:3:23: "newer" is not a range of versions`,
		"knownFailures: [{scenario: s}]":  "t.yaml:3:17: a known failure needs",
		ranged:                            "give --engine-version",
		ranged + "version: latest+abc":    "with `basedOn`",
		ranged + "basedOn: the old build": `basedOn is "the old build"`,

		"actions: {stop: {options: {memoized: [x]}}}":              `stop has no option "memoized"`,
		"knownFailures: [{scenario: s, breaks: [invariant/nope]}]": `"invariant/nope" is not a check`,
	} {
		_, err := load(t, body, target.Options{})
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(want)), body)
	}
}
