package supply_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	it "github.com/wfconform/wfconform/harness/cluster/images/imagestest"
	"github.com/wfconform/wfconform/harness/internal/supply"
	"github.com/wfconform/wfconform/harness/target"
)

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata: {name: controller}
spec:
  template:
    spec:
      initContainers: [{image: "busybox:1"}]
      containers:
        - image: registry.test/controller:1
          imagePullPolicy: Always
          args: ["--executor=registry.test/executor:1", "--database=db.test/flows:5432", "${namespace}"]
`

const rendered = deployment + `---
# Source: empty.yaml
---
{apiVersion: batch/v1, kind: Job, metadata: {name: after, annotations: {helm.sh/hook: post-install}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: before, annotations: {helm.sh/hook: "pre-upgrade,pre-install", helm.sh/hook-weight: "-5"}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: test, annotations: {helm.sh/hook: test}}}
---
{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret, metadata: {name: first, annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-10"}}}]}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: twice, name: twice, namespace: other}}
---
` + crd

// helm stands in for the program. It notes its arguments and its input.
const helm = `#!/bin/sh
printf '%s\n' "$@" >"$HOME/$1.args"
case $1 in
  pull) echo chart >"${2#--destination=}/flows-1.tgz" ;;
  show) printf 'name: flows\nversion: "1.10"\nappVersion: v2\n' ;;
  template) /bin/cat >"$HOME/values.json"; /bin/cat "$HOME/rendered" ;;
esac
`

func (m *machine) read(name string) string {
	return string(it.Must(os.ReadFile(filepath.Join(m.dir, name))))
}

func (m *machine) publishEngine() {
	m.registry.Push("controller:1", it.With("a=controller"))
	m.registry.Push("executor:1", it.With("a=executor"))
}

func TestAChartReplacesTheBasesController(t *testing.T) {
	m := newMachine(t, map[string]string{
		"helm": helm, "rendered": rendered, "base/chart/Chart.yaml": "",
		"base/values.yaml": "\ufeffa: {b: 1, c: 1}\r\nlist: [1]\r\nwatch: ${namespace}\r\n", "base/empty.yaml": "# nothing\n",
		"base/t.yaml": head + "extends: argo\nversion: v4.1.2\nstart: {helm: {chart: chart, valuesFiles: [values.yaml, empty.yaml], values: {a: {c: 2}}}}",
		"t.yaml":      head + "extends: base/t.yaml\nstart: {helm: {values: {a: {d: null}, list: [2], tag: 'v${version}'}}}",
	})
	m.publishArgo("v4.1.2")
	m.publishEngine()
	supplied, installed := m.mustSupply("t.yaml", target.Options{}, supply.ForEmbedded)
	m.Expect(supplied.Start.Local).To(gomega.BeNil())
	m.Expect(m.read("values.json")).To(gomega.MatchJSON(`{"a": {"b": 1, "c": 2, "d": null}, "list": [2], "tag": "v4.1.2", "watch": "flows"}`))
	m.Expect(m.read("template.args")).To(gomega.HaveSuffix("\nwfconform\n" + filepath.Join(m.dir, "base/chart") + "\n"))
	m.Expect(*installed.Chart).To(gomega.And(gomega.HaveField("Version", "1.10"), gomega.HaveField("Source", ""), gomega.HaveField("Values", gomega.HaveLen(4))))

	var order []string
	for _, object := range it.Must(supplied.Manifests(supplied.Start.Manifests, target.Variables{"namespace": "flows"})) {
		order = append(order, object.GetNamespace()+"/"+object.GetName())
	}
	m.Expect(strings.ReplaceAll(strings.Join(order, " "), "wfconform-system", "ours")).To(gomega.Equal(
		"/ours /other ours/things.test ours/first ours/before other/twice ours/controller ours/after"))
	m.Expect(imageNames(supplied)).To(gomega.ConsistOf("registry.test/controller:1", "registry.test/executor:1"))
	m.Expect(containers(supplied)[1]).To(gomega.And(
		gomega.HaveKeyWithValue("imagePullPolicy", "IfNotPresent"), gomega.HaveKeyWithValue("args", gomega.ContainElement("${namespace}"))))
}

func TestAChartOfAnotherReleaseIsRefused(t *testing.T) {
	for fields, isRefused := range map[string]bool{"version: v3.0.0": true, "version: 2.0.0-mine": false, "version: v3.0.0\nbasedOn: v2.0.0": false, "version: nightly": false} {
		m := newMachine(t, map[string]string{
			"helm": helm, "rendered": strings.ReplaceAll(deployment, ":1", ":v2"), "t.yaml": head + "name: t\nstart: {helm: {chart: .}}\n" + fields,
		})
		if _, _, err := m.supply("t.yaml", target.Options{}, supply.Manifests); isRefused {
			m.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("the chart runs the images of v2")))
		} else {
			m.Expect(err).NotTo(gomega.HaveOccurred(), fields)
		}
	}
}

func TestARemoteChartIsPulledFromItsMirror(t *testing.T) {
	for chart, want := range map[string]string{
		"chart: flows, repository: 'https://registry.test/charts'": "--repo=http://HOST/charts\n--\nflows\n",
		"chart: 'oci://registry.test/charts/flows'":                "--plain-http\n--\noci://HOST/charts/flows\n",
		"chart: flows, repository: 'oci://registry.test/charts/'":  "--plain-http\n--\noci://HOST/charts/flows\n",
		"chart: charts/flows":                                      "--\ncharts/flows\n",
	} {
		m := newMachine(t, map[string]string{"helm": helm, "rendered": crd, "t.yaml": head + "name: t\nstart: {helm: {version: 1.10, hooks: no, " + chart + "}}"})
		_, installed := m.mustSupply("t.yaml", target.Options{}, supply.ForKubelet)
		m.Expect(m.read("pull.args")).To(gomega.HaveSuffix("--version=1.10\n" + strings.ReplaceAll(want, "HOST", m.registry.Listener.Addr().String())))
		m.Expect(m.read("template.args")).To(gomega.ContainSubstring("--no-hooks"))
		m.Expect(chart).To(gomega.ContainSubstring(installed.Chart.Source))
		m.Expect(installed.Chart.Source).NotTo(gomega.BeEmpty())
	}
}

func TestNoCredentialIsAmongHelmsArguments(t *testing.T) {
	const noting = `[ $1 != repo ] || /bin/cp "${3#--repository-config=}" "$HOME/repositories"` + "\n"
	m := newMachine(t, map[string]string{
		"helm": helm + noting, "rendered": crd,
		"repository.yaml": head + "name: t\nstart: {helm: {chart: flows, repository: 'https://ci:planted@charts.test'}}",
		"file.yaml":       head + "name: t\nstart: {helm: {chart: 'https://github.com/argoproj/argo-workflows/releases/download/v3.6.12/install.yaml?token=planted'}}",
		"registry.yaml":   head + "name: t\nstart: {helm: {chart: 'oci://ci:planted@charts.test/flows'}}",
	})
	for _, name := range []string{"file.yaml", "repository.yaml"} {
		_, installed := m.mustSupply(name, target.Options{}, supply.ForKubelet)
		m.Expect(installed.Chart.Source).To(gomega.And(gomega.HavePrefix("https://"), gomega.Not(gomega.ContainSubstring("planted"))))
		for _, path := range it.Must(filepath.Glob(filepath.Join(m.dir, "*.args"))) {
			m.Expect(m.read(filepath.Base(path))).NotTo(gomega.ContainSubstring("planted"), path)
		}
	}
	m.Expect(m.read("repositories")).To(gomega.ContainSubstring("https://ci:planted@charts.test"))
	m.Expect(m.read("pull.args")).To(gomega.HaveSuffix("--\nwfconform/flows\n"))
	_, _, err := m.supply("registry.yaml", target.Options{}, supply.ForKubelet)
	m.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("helm registry login")))
}

func TestAKustomizeFolderIsBuilt(t *testing.T) {
	m := newMachine(t, map[string]string{
		"kubectl": "#!/bin/sh\n[ $1 = kustomize ] && /bin/cat \"$2/out\"\n", "overlay/out": deployment, "t.yaml": head + "name: t\nstart: {kustomize: overlay}",
	})
	m.publishEngine()
	supplied, _ := m.mustSupply("t.yaml", target.Options{}, supply.ForEmbedded)
	m.Expect(containers(supplied)[1]).To(gomega.HaveKeyWithValue("args", gomega.ContainElement("flows")))
	m.Expect(imageNames(supplied)).To(gomega.HaveLen(2))
}

func TestOnlyAKubeletCanDoWithoutAnImage(t *testing.T) {
	m := newMachine(t, map[string]string{"install.yaml": deployment, "t.yaml": head + "name: t\nstart: {install: [install.yaml]}"})
	supplied, _ := m.mustSupply("t.yaml", target.Options{}, supply.ForKubelet)
	m.Expect(containers(supplied)[1]).To(gomega.HaveKeyWithValue("imagePullPolicy", "Always"))
	m.Expect(m.said).To(gomega.And(gomega.HaveLen(2), gomega.HaveEach(gomega.HavePrefix("the nodes must pull"))))
	_, _, err := m.supply("t.yaml", target.Options{}, supply.ForEmbedded)
	m.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("registry.test/controller:1")))
}

func TestAToolThatIsMissingOrFailsIsNamed(t *testing.T) {
	for _, c := range []struct{ start, program, want string }{
		{"helm: {chart: .}", "other", "needs helm on the PATH"},
		{"kustomize: .", "other", "needs kustomize or kubectl"},
		{"helm: {chart: .}", "helm", "it is broken"},
		{"kustomize: .", "kustomize", "it is broken"},
		{"helm: {chart: ., valuesFiles: [list.yaml]}", "helm", "list.yaml:1:1: a chart's values are a mapping"},
	} {
		m := newMachine(t, map[string]string{
			"t.yaml": head + "name: t\nstart: {" + c.start + "}", "list.yaml": "[1]", c.program: "#!/bin/sh\necho it is broken >&2; exit 1",
		})
		_, _, err := m.supply("t.yaml", target.Options{}, supply.ForKubelet)
		m.Expect(err).To(gomega.MatchError(gomega.ContainSubstring(c.want)))
	}
}

func TestNoCredentialOfAnAddressIsTold(t *testing.T) {
	const published = "setup: {crds: ['${engineDir}/crds']}\npublished: [{name: crds, url: 'https://ci:planted@HOST/absent?token=planted'}]"
	for _, c := range []struct {
		body   string
		isDown bool
	}{
		{body: "start: {helm: {chart: flows, repository: 'https://ci:planted@charts.test'}}"},
		{body: "start: {helm: {chart: 'https://ci:planted@HOST/absent.tgz?token=planted'}}"},
		{body: published}, {body: published, isDown: true}, {body: strings.Replace(published, "planted", "planted/", 1)},
	} {
		m := newMachine(t, map[string]string{"helm": "#!/bin/sh\n/bin/cat \"${3#--repository-config=}\" | /usr/bin/tee /dev/stderr; exit 1"})
		body := strings.Replace(c.body, "https://ci:planted@HOST", strings.Replace(m.registry.URL, "://", "://ci:planted@", 1), 1)
		m.Expect(os.WriteFile(filepath.Join(m.dir, "t.yaml"), []byte(head+"name: t\n"+body), 0o600)).To(gomega.Succeed())
		if c.isDown {
			m.registry.Close()
		}
		_, _, err := m.supply("t.yaml", target.Options{}, supply.Manifests)
		m.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("://")))
		m.Expect(append(m.said, err.Error())).To(gomega.HaveEach(gomega.Not(gomega.ContainSubstring("planted"))))
	}
}

func TestAHooksPodRunsInASharedClusterOnlyIfAskedFor(t *testing.T) {
	const hook = "{apiVersion: v1, kind: %s, metadata: {name: a, annotations: {helm.sh/hook: %s}}}"
	for _, c := range []struct {
		kind, stage, more string
		isRefused         bool
	}{
		{"Job", "pre-install", "", true}, {"Pod", "post-install", "", true},
		{"Job", "pre-install", "hooks: true", false}, {"Pod", "test", "", false}, {"Secret", "pre-install", "", false},
	} {
		m := newMachine(t, map[string]string{
			"helm": helm, "rendered": crd + "\n---\n" + fmt.Sprintf(hook, c.kind, c.stage), "t.yaml": head + "name: t\nstart: {helm: {chart: ., " + c.more + "}}",
		})
		loaded := it.Must(target.Load(filepath.Join(m.dir, "t.yaml"), target.Options{}))
		if _, _, err := supply.Engine(t.Context(), loaded, supply.Options{Need: supply.Manifests, Shared: true, Say: func(string) {}}); c.isRefused {
			m.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("the hook " + c.kind + " a")))
		} else {
			m.Expect(err).NotTo(gomega.HaveOccurred())
		}
	}
}
