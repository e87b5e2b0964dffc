package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/programs/programstest"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/reports"
)

// carelessTarget has a value in each place that a target offers, and an engine and a client that print all that they are given.
const carelessTarget = `apiVersion: wfconform/v1
kind: Target
extends: reference
setup: {namespace: [installed.yaml]}
start:
  local:
    command:
      - sh
      - -c
      - cp "$KUBECONFIG" "$0.kept"; cat "$KUBECONFIG" "$0"; echo "engine says $ENGINE $1"; env; shift; exec "$@"
      - INSTALLED
      - --site=PLANTED-in-engine-flag
      - ${bin}/wfconform-engine
      - controller
      - --executor-image=wfconform.local/executor:${imageTag}
    env: {ENGINE: PLANTED-in-engine-env}
clientEnv: {CLIENT: PLANTED-in-client-env}
actions:
  stop: {command: [sh, -c, 'echo "client says $CLIENT $1"; tail -n 3 "$KUBECONFIG"; exit 1', --site, PLANTED-in-client-flag]}
overlay:
  labels: {PLANTED-label-key: PLANTED-label}
  annotations: {note: PLANTED annotation}
  spec:
    arguments: {parameters: [{name: site, value: PLANTED-parameter}]}
    podMetadata: {labels: {a: PLANTED-pod-label}, annotations: {PLANTED-pod-key: PLANTED-pod-annotation}}
    podSpecPatch: '{"initContainers": [{"name": "planted-container", "image": "busybox", "imagePullPolicy": "Never", "command": ["sh", "-c", "echo PLANTED-command"]}]}'
    volumes: [{name: planted-volume, emptyDir: {}}]
  container:
    volumeMounts: [{name: planted-volume, mountPath: /PLANTED-path}]
    env:
      - {name: PLANTED_NAME, value: "1"}
      - {name: SITE, value: "https://u:PLANTED@host/1"}
      - {name: SHORT, value: "$q7Zx"}
`

const plantedManifests = `{apiVersion: v1, kind: Secret, metadata: {name: installed}, stringData: {a: PLANTED-in-secret}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: installed}
data:
  config: |
    # PLANTED-in-comment
    repository: {bucket: PLANTED-in-config-map, pin: 7305918}
`

func TestNothingThatARunSavesOrPrintsHoldsASecret(t *testing.T) {
	g, dir, out := gomega.NewWithT(t), t.TempDir(), t.TempDir()
	g.Expect(os.WriteFile(filepath.Join(dir, "target.yaml"), []byte(strings.Replace(carelessTarget, "INSTALLED", filepath.Join(dir, "installed.yaml"), 1)), 0o600)).To(gomega.Succeed())
	g.Expect(os.WriteFile(filepath.Join(dir, "installed.yaml"), []byte(plantedManifests), 0o600)).To(gomega.Succeed())
	failing := func(args ...string) string {
		command := exec.Command(filepath.Join(programstest.Dir(t), "wfconform"), args...)
		command.Env = append(os.Environ(), "CI_TOKEN=PLANTED-in-own-env", "LANGUAGE=PLANTED-in-passed-env")
		said, _ := command.CombinedOutput()
		g.Expect(command.ProcessState.ExitCode()).To(gomega.Equal(1), string(said))
		return string(said)
	}
	all := failing("run", "--cluster", "embedded", "--fixtures", "testdata/secrets", "--target", filepath.Join(dir, "target.yaml"), "--out", out)
	g.Expect(fs.WalkDir(os.DirFS(out), ".", func(name string, entry fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(filepath.Join(out, name)); !entry.IsDir() {
			all += name + string(data)
		}
		return err
	})).To(gomega.Succeed())

	for _, secret := range append(credentialsIn(g, filepath.Join(dir, "installed.yaml.kept")), "PLANTED", "planted", "UExBTlRFRC1p", "q7Zx", "7305918") {
		if before, _, found := strings.Cut(all, secret); found {
			t.Errorf("a secret follows %q", before[max(len(before)-200, 0):])
		}
	}
	for _, place := range []string{"pod says redacted-", "engine says redacted-", "client says redacted-", "current-context:", "Not saved, as the pod reads a Secret", "Not saved, as the container is neither"} {
		g.Expect(strings.Contains(all, place)).To(gomega.BeTrue(), "nothing was saved of %q", place)
	}

	again := t.TempDir()
	g.Expect(failing("judge", out, "--out", again)).NotTo(gomega.MatchRegexp(`\[was |cannot be judged again`))
	first, err := reports.Open(out)
	g.Expect(first.Scenarios[0].Findings, err).To(gomega.ConsistOf(gomega.HaveField("Check", "phase")))
	second, err := reports.Open(again)
	g.Expect(second.Scenarios, err).To(gomega.BeComparableTo(first.Scenarios))

	g.Expect(filepath.Join(again, reports.SavedTargetFile("installed.yaml"))).To(gomega.BeARegularFile())
	executor, err := os.ReadFile(filepath.Join(programstest.Dir(t), "wfconform-executor"))
	g.Expect(second.Tested.Programs, err).To(gomega.ContainElement(results.Part{Name: "wfconform-executor", Digest: fmt.Sprintf("sha256:%x", sha256.Sum256(executor))}))
}

func credentialsIn(g gomega.Gomega, kubeconfig string) (credentials []string) {
	config, err := clientcmd.LoadFromFile(kubeconfig)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for _, user := range config.AuthInfos {
		for _, value := range []string{user.Token, base64.StdEncoding.EncodeToString(user.ClientKeyData), base64.StdEncoding.EncodeToString(user.ClientCertificateData)} {
			if value != "" {
				credentials = append(credentials, value[len(value)/2:])
			}
		}
	}
	g.Expect(credentials).NotTo(gomega.BeEmpty())
	return credentials
}
