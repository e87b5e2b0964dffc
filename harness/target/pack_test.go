package target

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func writeAll(g gomega.Gomega, dir string, files map[string][]byte) {
	for name, content := range files {
		g.Expect(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700)).To(gomega.Succeed())
		g.Expect(os.WriteFile(filepath.Join(dir, name), content, 0o700)).To(gomega.Succeed())
	}
}

func TestAPackedTargetIsTheSameWithoutItsFiles(t *testing.T) {
	g, home, pod := gomega.NewWithT(t), filepath.Join(t.TempDir(), "home"), t.TempDir()
	writeAll(g, home, map[string][]byte{
		"base/target.yaml": []byte("{apiVersion: wfconform/v1, kind: Target, extends: argo, setup: {namespace: [own.yaml]}}"),
		"base/own.yaml":    []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: base}, data: {in: '${namespace}'}}"),
		"own.yaml":         []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: top}}"),
		"target.yaml": []byte(`{apiVersion: wfconform/v1, kind: Target, extends: base/target.yaml, setup: {namespace: [own.yaml]},
  overlay: {spec: {securityContext: {runAsUser: 8737}}}, actions: {stop: {command: [sh, -c, "true"]}}}`),
	})
	loaded, err := Load(filepath.Join(home, "target.yaml"), Options{Version: "v3.7.2"})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	rendered := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": "chart"}, "data": map[string]any{"script": "echo ${namespace} ${HOME}"},
	}}
	original, place := loaded.WithPublishedNames().WithInstallation([]*unstructured.Unstructured{rendered}), Variables{"namespace": "shard", "value": "2"}
	wanted, err := original.Manifests(original.Sources(), place)
	g.Expect(err).NotTo(gomega.HaveOccurred())

	files, err := original.Pack(true)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	writeAll(g, pod, files)
	g.Expect(os.RemoveAll(home)).To(gomega.Succeed())
	unpacked, err := Unpack(pod)
	g.Expect(err).NotTo(gomega.HaveOccurred())

	g.Expect(unpacked.Manifests(unpacked.Sources(), place)).To(gomega.Equal(wanted))
	g.Expect(unpacked.Overlay).To(gomega.Equal(original.Overlay))
	g.Expect(unpacked.Claimed()).To(gomega.Equal(original.Claimed()))
	g.Expect(unpacked.Actions["stop"].Command).To(gomega.HaveExactElements("sh", "-c", "true"))
	g.Expect(original.KnownFailures).NotTo(gomega.BeEmpty())
	for _, known := range original.KnownFailures {
		if want := original.KnownFailure(known.Scenario); want == nil {
			g.Expect(unpacked.KnownFailure(known.Scenario)).To(gomega.BeNil(), known.Scenario)
		} else {
			g.Expect(unpacked.KnownFailure(known.Scenario)).To(gomega.HaveField("Symptoms", want.Symptoms), known.Scenario)
		}
	}
}
