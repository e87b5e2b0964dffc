package run

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/reports"
)

func TestOnlyTheLogsOfTheClusterItselfAreTaken(t *testing.T) {
	g, files := gomega.NewWithT(t), fstest.MapFS{}
	for _, name := range []string{
		"docker-info.txt", "node/inspect.json", "node/kubelet.log", "node/containers/etcd_kube-system_etcd-1.log",
		"node/containers/step_wfconform_main-2.log", "node/pods/wfconform_step_3/main/0.log",
	} {
		files[name] = &fstest.MapFile{}
	}
	collect := func(dir string) error {
		if dir == "" {
			return nil
		}
		return os.CopyFS(dir, files)
	}
	s := &site{options: Options{Out: "out"}, notify: func(string) {}}
	defer s.close()
	g.Expect(s.withClusterLogs(collect)).To(gomega.Succeed())
	g.Expect(slices.Collect(maps.Keys(s.clusterLogs))).To(gomega.ConsistOf(
		"evidence/cluster-logs/node/kubelet.log", "evidence/cluster-logs/node/etcd_kube-system_etcd-1.log"))
	reused := &site{options: Options{Out: "out", ReuseCluster: "theirs"}}
	g.Expect(reused.withClusterLogs(collect)).To(gomega.Succeed())
	g.Expect(reused.clusterLogs).To(gomega.BeEmpty())
}

// slowLogs is a cluster whose logs never come.
type slowLogs struct {
	cluster.Cluster
	asked, closed chan struct{}
}

func (c slowLogs) CollectLogs(ctx context.Context, _ string) error {
	close(c.asked)
	<-ctx.Done()
	return context.Cause(ctx)
}

func TestAClustersLogsDoNotHoldUpItsRemoval(t *testing.T) {
	lost := errors.New("the cluster is lost")
	for name, c := range map[string]struct {
		cause         error
		allowed, wait time.Duration
	}{
		"a lost cluster":                  {lost, time.Hour, clusterLogsLimit},
		"a limit that runs out meanwhile": {lost, time.Second, time.Second},
		"a limit that has run out":        {nil, 0, 0},
		"Ginkgo's interrupt":              {nil, time.Hour, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			g, slow := gomega.NewWithT(t), slowLogs{asked: make(chan struct{}), closed: make(chan struct{})}
			allowed, cancel := context.WithTimeout(t.Context(), c.allowed)
			defer cancel()
			h := &harness{allowed: allowed, report: &reports.Report{}, results: map[string]*schedule.Result{}, site: &site{
				options: Options{Out: "out"}, cluster: slow, notify: func(string) {}, closers: []func(){func() { close(slow.closed) }},
			}}
			if h.ctx, h.abort = context.WithCancelCause(allowed); c.cause != nil {
				h.abort(c.cause)
			}
			start := time.Now()
			h.Stop()
			synctest.Wait()
			g.Expect(time.Since(start)).To(gomega.Equal(c.wait), name)
			g.Expect(slow.closed).To(gomega.BeClosed(), name)
			if c.wait == 0 {
				g.Expect(slow.asked).NotTo(gomega.BeClosed(), name)
			}
		})
	}
}
