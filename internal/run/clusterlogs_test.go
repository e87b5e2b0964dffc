package run

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/internal/harness/schedule"
	"github.com/wfconform/wfconform/reports"
)

func TestOnlyThisRunsClusterLogsAreEdited(t *testing.T) {
	g, out, p := gomega.NewWithT(t), t.TempDir(), &progress{out: io.Discard}
	p.secrets.Add("planted value")
	logIn := func(folder string) string {
		file := filepath.Join(out, folder, "node", "pod.log")
		g.Expect(os.MkdirAll(filepath.Dir(file), 0o755)).To(gomega.Succeed())
		g.Expect(os.WriteFile(file, []byte("a planted value"), 0o644)).To(gomega.Succeed())
		return file
	}
	old := logIn("cluster-logs-1")
	earlier := clusterLogFolders(out)
	current := logIn("cluster-logs-2")
	hideInClusterLogs(p, out, earlier)
	g.Expect(os.ReadFile(current)).To(gomega.BeEquivalentTo("a redacted-001"))
	g.Expect(os.ReadFile(old)).To(gomega.BeEquivalentTo("a planted value"))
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
