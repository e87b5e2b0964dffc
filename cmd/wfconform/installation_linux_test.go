package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
)

// installed writes a target that extends the reference engine, with a manifest for its namespace.
func installed(t *testing.T, fields, manifest string) string {
	dir, g := t.TempDir(), gomega.NewWithT(t)
	target := "apiVersion: wfconform/v1\nkind: Target\nextends: reference\nsetup: {namespace: [installed.yaml]}\n" + fields
	g.Expect(os.WriteFile(filepath.Join(dir, "installed.yaml"), []byte(manifest), 0o600)).To(gomega.Succeed())
	g.Expect(os.WriteFile(filepath.Join(dir, "target.yaml"), []byte(target), 0o600)).To(gomega.Succeed())
	return filepath.Join(dir, "target.yaml")
}

func TestAFullQuotaIsNamedWithItsRemedy(t *testing.T) {
	target := installed(t, "", `{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: "0"}}}`)
	p := start(t, "doctor", "--cluster", "embedded", "--target", target)
	p.Expect(p.status()).To(gomega.Equal(1))
	p.Expect(p.said()).To(gomega.MatchRegexp(`PROBLEM +canary +a ResourceQuota held .*team.*\n +Remedy: raise the quota`))
}

func TestNeitherALimitNorTheShellFailsASoundEngine(t *testing.T) {
	const steerable = `
start:
  local:
    command: [sh, -c, '[ -z "$STEER" ] && exec "$@"', sh, "${bin}/wfconform-engine", controller, --parallelism=1, "--executor-image=wfconform.local/executor:${imageTag}"]
actions:
  retry:
    command: [sh, -c, '[ -z "$STEER" ] && exec "$@"', sh, "${bin}/wfconform-engine", retry, "${workflow}", -n, "${namespace}"]`
	target := installed(t, steerable, `{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: "1"}}}`)
	p := startAfter(t, func(p *program) { p.command.Env = append(p.command.Env, "STEER=1") },
		"run", "--cluster", "embedded", "--target", target, "--focus", "quick|brief")
	p.Expect(p.status()).To(gomega.Equal(0))
	p.Expect(p.report().Scenarios).To(gomega.And(gomega.HaveLen(3), gomega.HaveEach(gomega.HaveField("Outcome", judge.Passed))))
}
