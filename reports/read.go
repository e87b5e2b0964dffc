package reports

import (
	"errors"
	"fmt"
	"os"
	"slices"

	strictjson "sigs.k8s.io/json"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/internal/yamldoc"
)

// Read opens a report.json.
func Read(file string) (*Report, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if data, err = yamldoc.TextOfAnySize(file, data); err != nil {
		return nil, err
	}
	r := &Report{}
	switch duplicates, err := strictjson.UnmarshalStrict(data, r, strictjson.DisallowDuplicateFields); {
	case r.SchemaVersion > SchemaVersion:
		return nil, fmt.Errorf("%s has schemaVersion %d, and this wfconform reads %d", file, r.SchemaVersion, SchemaVersion)
	case err != nil:
		return nil, fmt.Errorf("%s is not a wfconform report: %w", file, err)
	case r.SchemaVersion < 1 || r.Cluster.Type == "":
		return nil, fmt.Errorf("%s is not a wfconform report", file)
	case len(duplicates) > 0:
		return nil, fmt.Errorf("%s: %w", file, errors.Join(duplicates...))
	}
	for _, s := range r.Scenarios {
		if !slices.Contains([]judge.Outcome{judge.Passed, judge.Failed, judge.Inconclusive, judge.Unsupported, judge.Skipped}, s.Outcome) {
			return nil, fmt.Errorf("%s: %s has the outcome %q, which is none that wfconform gives", file, s.ID, s.Outcome)
		}
	}
	return r, nil
}
