// Package harnesstest sets up what a test of the existing cluster needs.
package harnesstest

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
	"github.com/wfconform/wfconform/harness/target"
)

// Installation is an embedded cluster in which the reference engine watches every namespace, until the test ends.
func Installation(t *testing.T) cluster.Cluster {
	g, ctx, bin := gomega.NewWithT(t), t.Context(), programstest.Dir(t)
	reference, err := target.Load("reference", target.Options{Bin: bin})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	reference.Start.Local.Namespaced = nil
	plan, err := deploy.NewPlan(reference, "elsewhere", false)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	cluster, err := embedded.Start(ctx, embedded.Options{Program: filepath.Join(bin, programs.Cluster), Sandbox: filepath.Join(bin, programs.Sandbox), Images: plan.Images})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(func() { g.Expect(cluster.Close(context.WithoutCancel(ctx))).To(gomega.Succeed()) })
	engine, err := plan.Install(ctx, cluster, deploy.Options{Log: &deploy.Log{}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(engine.Controller.Start(ctx)).Error().NotTo(gomega.HaveOccurred())
	t.Cleanup(engine.Close)
	return cluster
}
