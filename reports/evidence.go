package reports

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

// Evidence is the files that go beside a report, by their paths from it.
type Evidence map[string][]byte

// Paths from the report.
const (
	EvidenceDir = "evidence"
	EngineLog   = EvidenceDir + "/engine.log"
	// ClusterLogs is a folder, with one inside it for each node.
	ClusterLogs = EvidenceDir + "/cluster-logs"
	// savedTarget is the folder of the target's files.
	savedTarget = EvidenceDir + "/target.d/"
)

// The names of a scenario's evidence. The source is not .yaml, or a report inside a fixtures folder would add scenarios to it.
const (
	SourceFile  = "scenario.txt"
	HistoryFile = "history.jsonl"
)

// IsEvidence reports a path that a run could give to a file of evidence.
func IsEvidence(name string) bool {
	return filepath.IsLocal(name) && path.Clean(name) == name && strings.HasPrefix(name, EvidenceDir+"/") &&
		(path.Ext(name) == ".log" || path.Base(name) == SourceFile || path.Base(name) == HistoryFile || isSavedTarget(name))
}

// SavedTargetFile is the path among the evidence of one of the target's files. It is not .yaml, as SourceFile is not.
func SavedTargetFile(name string) string { return savedTarget + name + ".txt" }

func isSavedTarget(name string) bool {
	return strings.HasPrefix(name, savedTarget) && path.Ext(name) == ".txt"
}

// LogsDigest identifies the logs. It is "" if there are none.
func (e Evidence) LogsDigest() string {
	var texts [][]byte
	for _, name := range slices.Sorted(maps.Keys(e)) {
		if path.Ext(name) == ".log" {
			texts = append(texts, []byte(name), e[name])
		}
	}
	if texts == nil {
		return ""
	}
	return format.Digest(texts...)
}
