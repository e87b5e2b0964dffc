package run

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/reports/layout"
)

// clusterLogsLimit is how long the cluster's removal and the report wait for its logs.
const clusterLogsLimit = time.Minute

// logCollector is a cluster that has logs of its own.
type logCollector interface {
	CollectLogs(ctx context.Context, dir string) error
}

// withClusterLogs offers collect a private folder, and takes the logs from there, so that none is saved before its secrets are hidden.
// The folder is "" where none are wanted: those of a cluster that we did not make tell of other people's work.
func (s *site) withClusterLogs(collect func(dir string) error) error {
	if s.options.Out == "" || s.options.ReuseCluster != "" {
		return collect("")
	}
	dir, err := os.MkdirTemp("", "wfconform-logs-")
	if err != nil {
		return err
	}
	remove := programs.Janitor(dir)
	// Files may go on arriving until the cluster is gone.
	s.closers = append([]func(){func() { _ = remove() }}, s.closers...)
	err = collect(dir)
	if s.clusterLogs = readClusterLogs(os.DirFS(dir)); len(s.clusterLogs) > 0 {
		s.notify("the cluster's logs will be in " + layout.ClusterLogs)
	}
	return err
}

// keepClusterLogs takes the logs of a cluster that has them, unless ctx ends first.
func (s *site) keepClusterLogs(ctx context.Context) {
	collector, hasLogs := s.cluster.(logCollector)
	if !hasLogs || ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithTimeoutCause(ctx, clusterLogsLimit, fmt.Errorf("they took over %s", clusterLogsLimit))
	defer cancel()
	err := s.withClusterLogs(func(dir string) error {
		if dir == "" {
			return nil
		}
		return collector.CollectLogs(ctx, dir)
	})
	if err != nil {
		s.notify(fmt.Sprintf("could not collect all of the cluster's logs: %v", err))
	}
}

// readClusterLogs takes the logs of the nodes and of Kubernetes' own pods, by their paths from the report.
// Those of a scenario's pods are saved with its play, where that is safe.
func readClusterLogs(files fs.FS) map[string][]byte {
	logs := map[string][]byte{}
	for _, pattern := range []string{"*/*.log", "*/containers/*_kube-system_*.log"} {
		names, _ := fs.Glob(files, pattern) // The patterns are sound.
		for _, name := range names {
			if log, err := fs.ReadFile(files, name); err == nil {
				logs[path.Join(layout.ClusterLogs, strings.Replace(name, "/containers/", "/", 1))] = log
			}
		}
	}
	return logs
}
