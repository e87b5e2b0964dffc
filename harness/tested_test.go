package harness

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

const targetHead = "apiVersion: wfconform/v1\nkind: Target\n"

// driverOf writes files, and makes a driver of the target among them, own/t.yaml.
func driverOf(t *testing.T, files map[string]string) *Driver {
	g, dir := gomega.NewWithT(t), t.TempDir()
	for name, text := range files {
		g.Expect(os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755)).To(gomega.Succeed())
		g.Expect(os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(text, "HERE", filepath.ToSlash(dir))), 0o644)).To(gomega.Succeed())
	}
	loaded, err := target.Load(filepath.Join(dir, "own", "t.yaml"), target.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return New(Options{Target: loaded, Cluster: Existing})
}

func sharedFiles(t *testing.T, d *Driver) (texts map[string]string, hidden []string) {
	files, err := d.TargetFiles()
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	texts = map[string]string{}
	for _, file := range files {
		texts["own/"+file.Name], hidden = string(file.Text), append(hidden, file.Hidden...)
	}
	return texts, hidden
}

func TestASharedTargetWithNoSecretDoesWhatTheOriginalDid(t *testing.T) {
	g := gomega.NewWithT(t)
	original := driverOf(t, map[string]string{
		"own/t.yaml": targetHead + `extends: ../base/t.yaml
name: zephyr
vendor: Zephyr Works
version: 1.10
engineDir: HERE/build
public: [eu-quux]
setup: {namespace: [rights.yaml]}
actions:
  retry: {command: [../tools/zctl, requeue, "${workflow}", "--zone=eu-quux", "--in=${namespace}"], options: {parameters: [--with, "${value}"]}}
`,
		"own/rights.yaml": `{apiVersion: v1, kind: ServiceAccount, metadata: {name: zephyr-runner, namespace: ${namespace}}}`,
		"base/t.yaml":     targetHead + "name: base\nsetup: {crds: [crds], cluster: [HERE/base/rights.yaml]}",
		"base/crds/a.yaml": `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a.b.c},
			spec: {versions: [{schema: {openAPIV3Schema: {properties: {env: {description: "Quixotic, isn't it?"}}}}}]}}`,
		"base/rights.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: {name: zephyr-brain, labels: {app: zephyr-brain}}
spec:
  replicas: 2
  template:
    spec:
      containers:
        - name: brain
          image: ghcr.io/zephyr/brain:1.10
          args: [--as=zephyr-runner, --helper-image, "ghcr.io/zephyr/quill:1.10", --workers, "32", "--requeue=${reactionTime}"]
          env:
            - {name: QUUX_ELECTION, value: "false"}
            - {name: QUUX_TOKEN, valueFrom: {secretKeyRef: {name: quuxle, key: frob}}}
`,
	})
	files, hidden := sharedFiles(t, original)
	g.Expect(hidden).To(gomega.BeEmpty())
	g.Expect(files).To(gomega.HaveLen(5))
	g.Expect(files).To(gomega.HaveEach(gomega.Not(gomega.ContainSubstring(filepath.ToSlash(os.TempDir())))))

	before, after := original.environment.options.Target, driverOf(t, files).environment.options.Target
	g.Expect([]string{after.Name, after.Vendor, after.Version, after.EngineDir}).To(gomega.HaveExactElements("zephyr", "Zephyr Works", "1.10", ""))
	place, options := target.Variables{"namespace": "n", "workflow": "w"}, []scenario.Option{{Name: "parameters", Value: "a=b"}}
	g.Expect(after.ClientWords("retry", options, place)).To(gomega.HaveExactElements("zctl", "requeue", "w", "--zone=eu-quux", "--in=n", "--with", "a=b"))
	objects, err := before.Manifests(before.Sources(), place)
	g.Expect(objects, err).To(gomega.HaveLen(2))
	g.Expect(after.Manifests(after.Sources(), place)).To(gomega.Equal(objects))
	crds, err := before.CRDs()
	g.Expect(crds, err).To(gomega.HaveLen(1))
	g.Expect(after.CRDs()).To(gomega.Equal(crds))
}

func TestASharedTargetHoldsNoSecret(t *testing.T) {
	g := gomega.NewWithT(t)
	d := driverOf(t, map[string]string{
		"own/t.yaml": targetHead + `# PLANTED-comment
name: zephyr
clientEnv: {A: PLANTED-env, name: PLANTED-too, MODE: retry, PIN: "4711"}
actions:
  stop: {command: [zctl, PLANTED1, --password, workflow, --token=cluster, -pPLANTED, "10.1.2.3", "!#%&"]}
overlay:
  labels: {PLANTED-key: PLANTED-label}
  container: {image: planted.example/x, env: [{name: PLANTED_NAME, value: "1"}]}
setup: {cluster: [more.yaml]}
start:
  helm:
    chart: zephyr
    repository: https://me:PLANTED@charts.example/x?sig=PLANTED
    valuesFiles: [values.yaml]
    values: {database: {password: semaphore, port: 5432}}
`,
		"own/values.yaml": "secrets: {db: mutex}\nextraEnv: [{name: DB_PASSWORD, value: parallelism}]\nurl: postgres://u:PLANTED@db/x # PLANTED\n",
		"own/more.yaml": `apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Secret, metadata: {name: s}, data: {name: ` + base64.StdEncoding.EncodeToString([]byte("PLANTED-env")) + `}, stringData: {key: deadline}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: c, annotations: {note: PLANTED-note}}
data:
  config: |
    # PLANTED-in-comment
    parallelism: 3
    store: {bucket: PLANTED-bucket, code: 7305918}
  file: "PLANTED0key+/=: x\nPLANTED line: y\n"
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {login: PLANTED-custom}}
`,
	})
	files, hidden := sharedFiles(t, d)
	again, _ := sharedFiles(t, d)
	g.Expect(again).To(gomega.Equal(files), "a driver may serve several runs")
	all := strings.Join(hidden, "\n")
	for _, text := range files {
		all += text
	}
	g.Expect(all).NotTo(gomega.MatchRegexp(`(?i)planted|UExBTlRFRC|4711|7305918|10\.1\.2\.3|!#%|workflow|=cluster|retry|semaphore|mutex|value: parallelism|deadline`))
	g.Expect(all).To(gomega.And(gomega.ContainSubstring("parallelism: 3"), gomega.ContainSubstring("port: 5432"), gomega.ContainSubstring("https://charts.example/x")))
	g.Expect(hidden).To(gomega.ContainElements("t.yaml: clientEnv.A", "t.yaml: start.helm.repository", "values.yaml: secrets.db", "more.yaml: ConfigMap/c.data.config"))

	// An engine still gets the same password in both places.
	shared := driverOf(t, files).environment.options.Target
	g.Expect(shared.ClientEnv["A"]).To(gomega.HavePrefix(history.StandInPrefix))
	g.Expect(files["own/more.yaml"]).To(gomega.ContainSubstring(base64.StdEncoding.EncodeToString([]byte(shared.ClientEnv["A"]))))
}

func TestTestedNamesTheChartWithoutItsSecrets(t *testing.T) {
	g, d := gomega.NewWithT(t), driverOf(t, map[string]string{"own/t.yaml": targetHead + "extends: reference\nname: zephyr"})
	d.environment.info.Installed = target.Installed{
		Images: []target.InstalledImage{{Name: "ghcr.io/zephyr/brain:1.10", Digest: "sha256:1"}},
		Chart: &target.InstalledChart{Name: "zephyr", Version: "0.3.1", Source: "oci://me:PLANTED@ghcr.io/zephyr", Digest: "sha256:2", Values: map[string]any{
			"replicas": int64(2), "debug": true, "gone": nil, "policy": "IfNotPresent", "image": map[string]any{"repository": "ghcr.io/zephyr/brain", "tag": "3f2a9c1"},
			"licence": "PLANTED-licence", "apiKey": int64(1234),
		}},
	}
	tested, standIn := d.Tested(), gomega.HavePrefix(history.StandInPrefix)
	g.Expect(tested.Vendor).To(gomega.BeEmpty(), "another engine is not of its base's vendor")
	g.Expect(tested.Images).To(gomega.ConsistOf(results.Part{Name: "ghcr.io/zephyr/brain:1.10", Digest: "sha256:1"}))
	g.Expect(tested.Chart).To(gomega.And(gomega.HaveField("Source", "oci://ghcr.io/zephyr"), gomega.HaveField("Version", "0.3.1"), gomega.HaveField("Digest", "sha256:2")))
	g.Expect(tested.Chart.Values).To(gomega.And(
		gomega.HaveKeyWithValue("licence", standIn), gomega.HaveKeyWithValue("apiKey", standIn), gomega.HaveKeyWithValue("replicas", int64(2)),
		gomega.HaveKeyWithValue("debug", true), gomega.HaveKeyWithValue("gone", gomega.BeNil()), gomega.HaveKeyWithValue("policy", "IfNotPresent"),
		gomega.HaveKeyWithValue("image", map[string]any{"repository": "ghcr.io/zephyr/brain", "tag": "3f2a9c1"})))
}

func TestTestedNamesTheImagesThatAnInstalledEngineAddsToPods(t *testing.T) {
	g, d := gomega.NewWithT(t), driverOf(t, map[string]string{"own/t.yaml": targetHead + "name: zephyr"})
	digest := func(digit string) string { return "sha256:" + strings.Repeat(digit, 64) }
	var containers, statuses []any
	for name, image := range map[string][2]string{
		"main": {"busybox", "docker.io/library/busybox@" + digest("0")},
		"wait": {"8675309123.planted.example/team/zephyr:v1.10", "docker-pullable://8675309123.planted.example/team/zephyr@" + digest("1")},
		"mesh": {"planted-proxy:1", digest("2")}, "late": {"zephyr:late", ""},
	} {
		containers, statuses = append(containers, map[string]any{"name": name, "image": image[0]}), append(statuses, map[string]any{"name": name, "imageID": image[1]})
	}
	change := func(patch map[string]any) history.Event {
		return history.Event{Change: &history.Change{Kind: history.KindPod, UID: "1", Patch: patch}}
	}
	d.seeImages(&results.Result{Scenario: &scenario.Scenario{Source: []byte("image: busybox")}, Plays: []results.Play{{History: &history.History{Events: []history.Event{
		change(map[string]any{"spec": map[string]any{"containers": containers}}), change(map[string]any{"status": map[string]any{"containerStatuses": statuses}}),
	}}}}})
	g.Expect(d.Tested().Images).To(gomega.ConsistOf(
		results.Part{Name: "zephyr:v1.10", Digest: digest("1"), SeenIn: results.InWorkflows},
		gomega.And(gomega.HaveField("Name", gomega.MatchRegexp(`^redacted-\d+:1$`)), gomega.HaveField("Digest", digest("2")))))
}

func TestAKustomizeFolderIsSharedAsWhatItBuiltAndAChartIsAskedFor(t *testing.T) {
	g := gomega.NewWithT(t)
	d := driverOf(t, map[string]string{"own/t.yaml": targetHead + "name: zephyr\nstart: {kustomize: ../deploy}"})
	d.environment.options.Target = d.environment.options.Target.WithInstallation([]*unstructured.Unstructured{{Object: map[string]any{
		"apiVersion": "v1", "kind": "Secret", "metadata": map[string]any{"name": "generated"}, "stringData": map[string]any{"a": "PLANTED"},
	}}})
	files, _ := sharedFiles(t, d)
	shared := driverOf(t, files).environment.options.Target
	g.Expect(shared.Start.Kustomize).To(gomega.BeEmpty())
	g.Expect(shared.Manifests(shared.Start.Install, nil)).To(gomega.ConsistOf(gomega.HaveField("Object",
		gomega.HaveKeyWithValue("stringData", gomega.HaveKeyWithValue("a", gomega.HavePrefix(history.StandInPrefix))))))

	chart := driverOf(t, map[string]string{"own/t.yaml": targetHead + "name: zephyr\nstart: {helm: {chart: charts/zephyr}}", "own/charts/zephyr/Chart.yaml": ""})
	g.Expect(chart.TargetFiles()).To(gomega.ConsistOf(gomega.And(
		gomega.HaveField("Lacks", []string{"zephyr"}), gomega.HaveField("Text", gomega.ContainSubstring("chart: ./zephyr")))))
}
