package main

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
	"github.com/wfconform/wfconform/harness/target"
)

// pullable is the reference engine as a target whose images the cluster is to have already. It returns the file, and those images.
func pullable(t *testing.T) (string, []cluster.Image) {
	g, bin, file := gomega.NewWithT(t), programstest.Dir(t), filepath.Join(t.TempDir(), "target.yaml")
	g.Expect(os.WriteFile(file, []byte("{apiVersion: wfconform/v1, kind: Target, extends: reference, images: []}"), 0o600)).To(gomega.Succeed())
	loaded, err := target.Load(file, target.Options{Bin: bin})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	reference, err := target.Load("reference", target.Options{Bin: bin})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	loaded.Images = reference.Images
	images, err := loaded.LocalImages()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return file, images
}

func TestAnEngineThatTheRunInstallsIsDisturbedAsADeployment(t *testing.T) {
	g, ctx, bin := gomega.NewWithT(t), t.Context(), programstest.Dir(t)
	file, images := pullable(t)
	theirs, err := embedded.Start(ctx, embedded.Options{Program: filepath.Join(bin, programs.Cluster), Sandbox: filepath.Join(bin, programs.Sandbox), Images: images})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(func() { g.Expect(theirs.Close(context.WithoutCancel(ctx))).To(gomega.Succeed()) })

	p := runFaults(t, "--cluster", "existing", "--kubeconfig", theirs.Kubeconfig(), "--install", "-n", namespace, "--target", file, "--focus", "restart|refused")
	p.Expect(p.status()).To(gomega.Equal(0))
	p.Expect(p.report().Scenarios).To(gomega.HaveExactElements(entry("refused", judge.Passed), entry("restart", judge.Passed)))
	p.Expect(p.said()).NotTo(gomega.ContainSubstring("left behind"))

	if hasWget() {
		p = runFaults(t, "--cluster", "existing", "--kubeconfig", theirs.Kubeconfig(), "--install", "--target", file, "--focus", "restart|refused", "--job", "2",
			"--allow-cluster-admin")
		p.Expect(p.status()).To(gomega.Equal(0))
		p.Expect(p.report().Scenarios).To(gomega.HaveExactElements(entry("refused", judge.Passed), entry("restart", judge.Passed)))
		p.Expect(p.said()).NotTo(gomega.ContainSubstring("left behind"))
	}

	admin, err := client.New(theirs.RESTConfig(), client.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	var namespaces corev1.NamespaceList
	g.Expect(admin.List(ctx, &namespaces)).To(gomega.Succeed())
	g.Expect(namespaces.Items).To(gomega.HaveEach(gomega.HaveField("Name", gomega.MatchRegexp("^(default|kube-.*)$"))))
}

func TestAnInstallThatCannotWorkIsRefusedAtOnce(t *testing.T) {
	p := start(t, "run", "--cluster", "existing", "--install", "--kubeconfig", filepath.Join(t.TempDir(), "none"))
	p.Expect(p.status()).To(gomega.Equal(2))
	p.Expect(p.said()).To(gomega.ContainSubstring("it is made of local files"))

	p = start(t, "run", "--cluster", "simulated", "--install")
	p.Expect(p.status()).To(gomega.Equal(2))
	p.Expect(p.said()).To(gomega.ContainSubstring("--install needs --cluster existing"))
}
