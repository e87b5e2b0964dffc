package reports

import (
	"fmt"
	"os"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
)

// Read opens a report.json.
func Read(file string) (*Report, error) {
	saved, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = saved.Close() }()
	records, err := format.ReadRecords(file, saved)
	r := &Report{}
	if err == nil && len(records) > 0 {
		err = records[0].Unmarshal(r)
	}
	switch {
	case r.SchemaVersion > SchemaVersion:
		return nil, fmt.Errorf("%s has schemaVersion %d, and this wfconform reads %d", file, r.SchemaVersion, SchemaVersion)
	case err != nil:
		return nil, fmt.Errorf("not a wfconform report: %w", err)
	case r.SchemaVersion < 1 || r.Cluster.Type == "":
		return nil, fmt.Errorf("%s is not a wfconform report", file)
	case len(records) > 1:
		return nil, fmt.Errorf("%s: a second document: one file is one report, and `wfconform merge` joins shards", records[1].Position())
	}
	if err := r.checkScenarios(); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return r, nil
}

func (r *Report) checkScenarios() error {
	seen := map[string]bool{}
	for _, s := range r.Scenarios {
		if seen[s.ID] {
			return fmt.Errorf("two scenarios have the id %q", s.ID)
		}
		seen[s.ID] = true
		if !slices.Contains([]judge.Outcome{judge.Passed, judge.Failed, judge.Inconclusive, judge.Unsupported, judge.Skipped}, s.Outcome) {
			return fmt.Errorf("%s has the outcome %q, which is none that wfconform gives", s.ID, s.Outcome)
		}
	}
	return nil
}
