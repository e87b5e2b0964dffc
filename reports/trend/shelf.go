package trend

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/exploration"
)

// mostReaders bounds the memory of the reports that are open at once.
const mostReaders = 8

// Shelf is what some folders hold, the oldest first.
type Shelf struct {
	Runs         []*Run
	Explorations []*Exploration
	// LeftOut says why files do not count. One night's damaged report must not spoil all the nights after it.
	LeftOut []error
}

// Exploration is a stored report of the explorer, less its longest texts.
type Exploration struct {
	*exploration.Report
	File string
}

// Read takes each file, and the reports in or below each folder. A file that is named must be good.
func Read(paths ...string) (*Shelf, error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		found := []string{path}
		if err == nil && info.IsDir() {
			found, err = reports.Find(path, func(file string) bool { return kindOf(file) != "" })
		}
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	runs, explorations, problems := make([]*Run, len(files)), make([]*Exploration, len(files)), make([]error, len(files))
	var readers errgroup.Group
	readers.SetLimit(min(runtime.GOMAXPROCS(0), mostReaders))
	for i, file := range files {
		readers.Go(func() error {
			if kindOf(file) == exploration.JSONFile {
				explorations[i], problems[i] = readExploration(file)
			} else {
				runs[i], problems[i] = readRun(file)
			}
			if slices.Contains(paths, file) {
				return problems[i]
			}
			return nil
		})
	}
	if err := readers.Wait(); err != nil {
		return nil, err
	}
	return &Shelf{distinctRuns(present(runs)), distinctExplorations(present(explorations)), present(problems)}, nil
}

func present[T comparable](all []T) []T {
	var none T
	return slices.DeleteFunc(all, func(each T) bool { return each == none })
}

// kindOf gives the usual name of the report that a file is, or "". One that was stored under another name, such as its date, is known by a field.
func kindOf(file string) string {
	if base := filepath.Base(file); base == reports.JSONFile || base == exploration.JSONFile {
		return base
	} else if !strings.EqualFold(filepath.Ext(file), ".json") {
		return ""
	}
	// The field is near the start, unless a tool has sorted the keys.
	for _, most := range []int64{4 << 10, format.MaxRecordBytes} {
		switch text := startOf(file, most); {
		// A copy that failed must not go unnoticed.
		case len(text) == 0, bytes.Contains(text, []byte(`"fixturesDigest"`)):
			return reports.JSONFile
		case bytes.Contains(text, []byte(`"drawn"`)):
			return exploration.JSONFile
		}
	}
	return ""
}

// startOf is empty for a file that cannot be read. It drops the zero that UTF-16 has beside each letter.
func startOf(file string, most int64) []byte {
	saved, err := os.Open(file)
	if err != nil {
		return nil
	}
	defer func() { _ = saved.Close() }()
	text, _ := io.ReadAll(io.LimitReader(saved, most))
	return bytes.ReplaceAll(text, []byte{0}, nil)
}

func readRun(file string) (*Run, error) {
	saved, err := reports.Open(file)
	if err != nil {
		return nil, err
	}
	if saved.Altered != "" {
		return nil, fmt.Errorf("%s: %s", file, saved.Altered)
	}
	return RunOf(saved), nil
}

func readExploration(file string) (*Exploration, error) {
	report, err := exploration.Read(file)
	if err != nil {
		return nil, err
	}
	report.Coverage.Features = nil
	for _, findings := range [][]exploration.Finding{report.Findings, report.Others} {
		for i := range findings {
			findings[i].Evidence, findings[i].Original = "", ""
		}
	}
	return &Exploration{report, file}, nil
}

// distinctRuns counts a run once, though it was copied, published, or kept both as shards and merged.
func distinctRuns(runs []*Run) (distinct []*Run) {
	slices.SortFunc(runs, byStart)
	for _, run := range runs {
		isCopy := slices.ContainsFunc(distinct, func(other *Run) bool {
			return other.StartedAt.Equal(run.StartedAt) && other.Engine == run.Engine && other.Settings.Shard == run.Settings.Shard && sameKind(other.Report, run.Report)
		})
		if !isCopy && !slices.ContainsFunc(runs, run.isShardOf) {
			distinct = append(distinct, run)
		}
	}
	return distinct
}

func (r *Run) isShardOf(merged *Run) bool {
	since := r.StartedAt.Sub(merged.StartedAt)
	return r.Settings.Shard != "" && merged.MergedShards > 0 && since >= 0 && since <= merged.duration()+time.Second &&
		r.RunID == merged.RunID && r.Engine == merged.Engine && sameKind(r.Report, merged.Report)
}

func distinctExplorations(all []*Exploration) []*Exploration {
	slices.SortStableFunc(all, func(a, b *Exploration) int { return a.StartedAt.Compare(b.StartedAt) })
	return slices.CompactFunc(all, func(a, b *Exploration) bool {
		return a.StartedAt.Equal(b.StartedAt) && a.Engine == b.Engine && a.Shard == b.Shard
	})
}
