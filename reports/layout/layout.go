// Package layout names the evidence that goes beside a report.
package layout

import (
	"path"
	"path/filepath"
	"strings"
)

// Paths from the report.
const (
	Evidence  = "evidence"
	EngineLog = Evidence + "/engine.log"
	// ClusterLogs is a folder, with one inside it for each node.
	ClusterLogs = Evidence + "/cluster-logs"
)

// The names of a scenario's evidence. The source is not .yaml, or a report inside a fixtures folder would add scenarios to it.
const (
	SourceFile  = "scenario.txt"
	HistoryFile = "history.jsonl"
)

// IsEvidence reports a path that a run could give to a file of evidence.
func IsEvidence(name string) bool {
	return filepath.IsLocal(name) && path.Clean(name) == name && strings.HasPrefix(name, Evidence+"/") &&
		(path.Ext(name) == ".log" || path.Base(name) == SourceFile || path.Base(name) == HistoryFile)
}
