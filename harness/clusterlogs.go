package harness

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/programs"
)

// clusterLogsLimit is how long the cluster's removal and the report wait for its logs.
const clusterLogsLimit = time.Minute

// logCollector is a cluster that has logs of its own.
type logCollector interface {
	CollectLogs(ctx context.Context, dir string) error
}

// withClusterLogs offers collect a private folder, and takes the logs from there, so that none is saved before its secrets are hidden.
// The folder is "" where none are wanted: those of a cluster that we did not make tell of other people's work.
func (e *environment) withClusterLogs(collect func(dir string) error) error {
	if !e.options.ClusterLogs || e.options.Kind.Reuse != "" {
		return collect("")
	}
	dir, err := os.MkdirTemp("", "wfconform-logs-")
	if err != nil {
		return err
	}
	remove := programs.Janitor(dir)
	// Files may go on arriving until the cluster is gone.
	e.closers = append([]func(){func() { _ = remove() }}, e.closers...)
	err = collect(dir)
	e.clusterLogs = readClusterLogs(os.DirFS(dir))
	return err
}

// CollectClusterLogs adds to [Driver.Logs] those of a cluster that has them, unless ctx ends first. Call it before Close.
func (d *Driver) CollectClusterLogs(ctx context.Context) {
	e := &d.environment
	collector, hasLogs := e.cluster.(logCollector)
	if !hasLogs || ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithTimeoutCause(ctx, clusterLogsLimit, fmt.Errorf("they took over %s", clusterLogsLimit))
	defer cancel()
	err := e.withClusterLogs(func(dir string) error {
		if dir == "" {
			return nil
		}
		return collector.CollectLogs(ctx, dir)
	})
	if err != nil {
		e.options.Notify(fmt.Sprintf("could not collect all of the cluster's logs: %v", err))
	}
}

// readClusterLogs takes the logs of the nodes and of Kubernetes' own pods, by node and file name.
// Those of a scenario's pods are saved with its play, where that is safe.
func readClusterLogs(files fs.FS) map[string][]byte {
	logs := map[string][]byte{}
	for _, pattern := range []string{"*/*.log", "*/containers/*_kube-system_*.log"} {
		names, _ := fs.Glob(files, pattern) // The patterns are sound.
		for _, name := range names {
			if log, err := fs.ReadFile(files, name); err == nil {
				logs[strings.Replace(name, "/containers/", "/", 1)] = log
			}
		}
	}
	return logs
}
