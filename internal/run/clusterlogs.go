package run

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	clusterLogsPrefix = "cluster-logs-"
	// clusterLogsLimit is how long the cluster's removal and the report wait for its logs.
	clusterLogsLimit = time.Minute
)

// logCollector is a cluster that has logs of its own.
type logCollector interface {
	CollectLogs(ctx context.Context, dir string) error
}

// clusterLogs is a new folder each time, as kind chooses the files in it and no report lists them.
func (s *site) clusterLogs() string {
	if s.options.Out == "" {
		return ""
	}
	return filepath.Join(s.options.Out, clusterLogsPrefix+time.Now().Format("20060102-150405"))
}

// keepClusterLogs saves the logs of a cluster that has them, unless ctx ends first.
func (s *site) keepClusterLogs(ctx context.Context) {
	collector, hasLogs := s.cluster.(logCollector)
	dir := s.clusterLogs()
	if !hasLogs || dir == "" || ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithTimeoutCause(ctx, clusterLogsLimit, fmt.Errorf("they took over %s", clusterLogsLimit))
	defer cancel()
	if err := collector.CollectLogs(ctx, dir); err != nil && ctx.Err() != nil {
		s.notify(fmt.Sprintf("gave up on the cluster's logs (%v); do not share %s, as what arrives there late is not searched for secrets", err, dir))
		return
	} else if err != nil {
		s.notify(fmt.Sprintf("could not collect all of the cluster's logs: %v", err))
	}
	s.notify("the cluster's logs are in " + dir)
}

// clusterLogFolders lists the folders of kind's logs in a report's folder.
func clusterLogFolders(out string) []string {
	var folders []string
	entries, _ := os.ReadDir(out)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), clusterLogsPrefix) {
			folders = append(folders, filepath.Join(out, entry.Name()))
		}
	}
	return folders
}

// hideInClusterLogs edits the logs that kind saved in this run, since kind writes them itself.
func hideInClusterLogs(p *progress, out string, earlier []string) {
	for _, folder := range clusterLogFolders(out) {
		if slices.Contains(earlier, folder) {
			continue
		}
		err := filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			data, err := os.ReadFile(file)
			if hidden := p.secrets.Hide(string(data)); err == nil && hidden != string(data) {
				return os.WriteFile(file, []byte(hidden), 0o644)
			}
			return err
		})
		if err != nil {
			p.say(fmt.Sprintf("do not share %s, as it could not be searched for secrets: %v", folder, err))
		}
	}
}
