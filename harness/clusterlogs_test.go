package harness

import (
	"context"
	"maps"
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/target"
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
	s := &environment{options: Options{ClusterLogs: true}}
	defer s.close()
	g.Expect(s.withClusterLogs(collect)).To(gomega.Succeed())
	g.Expect(slices.Collect(maps.Keys(s.clusterLogs))).To(gomega.ConsistOf(
		"node/kubelet.log", "node/etcd_kube-system_etcd-1.log"))
	reused := &environment{options: Options{ClusterLogs: true, Kind: KindOptions{Reuse: "theirs"}}}
	g.Expect(reused.withClusterLogs(collect)).To(gomega.Succeed())
	g.Expect(reused.clusterLogs).To(gomega.BeEmpty())
}

// slowLogs is a cluster whose logs never come.
type slowLogs struct {
	cluster.Cluster
	asked chan struct{}
}

func (c slowLogs) CollectLogs(ctx context.Context, _ string) error {
	close(c.asked)
	<-ctx.Done()
	return context.Cause(ctx)
}

func TestAClustersLogsDoNotHoldUpItsRemoval(t *testing.T) {
	for allowed, wait := range map[time.Duration]time.Duration{time.Hour: clusterLogsLimit, time.Second: time.Second, 0: 0} {
		synctest.Test(t, func(t *testing.T) {
			g, slow := gomega.NewWithT(t), slowLogs{asked: make(chan struct{})}
			ctx, cancel := context.WithTimeout(t.Context(), allowed)
			defer cancel()
			d := New(Options{Target: &target.Target{}, ClusterLogs: true})
			defer d.Close()
			d.environment.cluster = slow
			start := time.Now()
			d.CollectClusterLogs(ctx)
			g.Expect(time.Since(start)).To(gomega.Equal(wait))
			if wait == 0 {
				g.Expect(slow.asked).NotTo(gomega.BeClosed())
			}
		})
	}
}
