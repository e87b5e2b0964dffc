package exploration

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Part is what one shard of an exploration found. Its findings are those of its folder, which have their sources.
type Part struct {
	Report   *Report
	Findings []Finding
}

// ReadPart reads a shard's folder.
func ReadPart(dir string) (Part, error) {
	folder, err := Open(dir)
	if err != nil {
		return Part{}, err
	}
	defer folder.Release()
	part := Part{Report: &Report{}, Findings: folder.Earlier}
	return part, ReadVersioned(folder.Path(JSONFile), "report of an exploration", SchemaVersion, part.Report)
}

// Merge makes the report that of all the shards, and returns their findings, each once. Take and Save those.
// earlier are findings that stay unless a shard has them too.
func (r *Report) Merge(parts []Part, earlier []Finding) []Finding {
	byID, features := map[string]Finding{}, map[string]int{}
	var start, end time.Time
	for _, part := range parts {
		shard := part.Report
		r.add(shard.Counts)
		if shard.Aborted != "" {
			r.Aborted = strings.TrimSpace(fmt.Sprintf("%s\nshard %s: %s", r.Aborted, shard.Shard, shard.Aborted))
		}
		// The reports do not say which combinations two shards have in common.
		r.Coverage.Combinations = max(r.Coverage.Combinations, shard.Coverage.Combinations)
		for _, feature := range shard.Coverage.Features {
			features[feature.Name] += feature.Workflows
		}
		for _, finding := range part.Findings {
			byID[finding.ID] = join(byID[finding.ID], finding)
		}
		if start.IsZero() || shard.StartedAt.Before(start) {
			start = shard.StartedAt
		}
		if ended := shard.StartedAt.Add(time.Duration(shard.DurationSeconds * float64(time.Second))); ended.After(end) {
			end = ended
		}
	}
	r.StartedAt, r.DurationSeconds = start, end.Sub(start).Round(time.Millisecond).Seconds()
	for _, name := range slices.Sorted(maps.Keys(features)) {
		r.Coverage.Features = append(r.Coverage.Features, Feature{name, features[name]})
	}
	for _, finding := range earlier {
		if _, isKnown := byID[finding.ID]; !isKnown {
			finding.Seen, finding.Carried = 0, true
			byID[finding.ID] = finding
		}
	}
	return slices.Collect(maps.Values(byID))
}

func (c *Counts) add(other Counts) {
	c.Workflows, c.Drawn, c.Simulated = c.Workflows+other.Workflows, c.Drawn+other.Drawn, c.Simulated+other.Simulated
	c.Inconclusive, c.Skipped = c.Inconclusive+other.Inconclusive, c.Skipped+other.Skipped
	c.Differences, c.Open = c.Differences+other.Differences, c.Open+other.Open
}

// join keeps the graver of two accounts of a finding: one that any shard confirms is not gone.
func join(kept, other Finding) Finding {
	gravity := func(f Finding) int { return slices.Index([]Status{NotPlayed, Gone, Unsteady, Confirmed}, f.Status) }
	seen := kept.Seen + other.Seen
	if gravity(other) > gravity(kept) {
		kept = other
	}
	kept.Seen = seen
	return kept
}
