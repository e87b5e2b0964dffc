package harness

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/target"
)

// targetOf loads a target from a folder that also holds more.yaml.
func targetOf(t *testing.T, fields, more string) *target.Target {
	g, dir := gomega.NewWithT(t), t.TempDir()
	for name, text := range map[string]string{"t.yaml": "apiVersion: wfconform/v1\nkind: Target\n" + fields, "more.yaml": more} {
		g.Expect(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)).To(gomega.Succeed())
	}
	loaded, err := target.Load(filepath.Join(dir, "t.yaml"), target.Options{Bin: dir})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return loaded
}

func TestInstallGrantsEveryRightOnlyIfAllowed(t *testing.T) {
	const argo, almighty = "extends: argo\nversion: v4.1.2\nengineDir: .", `
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: mine}, roleRef: {kind: ClusterRole, name: all}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: all}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]}`
	g := gomega.NewWithT(t)
	supply := func(fields string, isAllowed bool) error {
		return New(Options{Target: targetOf(t, fields, almighty), Cluster: Existing, Install: true, AllowClusterAdmin: isAllowed}).supply(t.Context())
	}
	g.Expect(supply(argo, false)).To(gomega.MatchError(gomega.ContainSubstring("wfconform-workflow-controller: give --allow-cluster-admin")))
	g.Expect(supply("name: t\nstart: {install: [more.yaml]}", false)).To(gomega.MatchError(gomega.ContainSubstring("ClusterRoleBinding mine")))
	g.Expect(supply(argo, true)).To(gomega.Succeed())
	g.Expect(supply("extends: reference", false)).To(gomega.Succeed())
	g.Expect(Options{Target: targetOf(t, argo, ""), Cluster: Kind}.checkGrants()).To(gomega.Succeed())
}
