package archive

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/reports"
)

// mostShardSpread tells last night's shard from tonight's, where they have no run id.
const mostShardSpread = 12 * time.Hour

// ParseShard reads I/N.
func ParseShard(spec string) (index, count int, err error) {
	left, right, _ := strings.Cut(spec, "/")
	index, indexErr := strconv.Atoi(left)
	count, countErr := strconv.Atoi(right)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return 0, 0, fmt.Errorf("--shard is I/N with I from 1 to N, not %q", spec)
	}
	return index, count, nil
}

// Merge joins all the shards of one run, and their evidence, into the report that the whole run would have given.
func Merge(shards []reports.Saved) (*reports.Report, reports.Evidence, error) {
	shards, err := inOrder(shards)
	if err != nil {
		return nil, nil, err
	}
	merged, evidence := *shards[0].Report, reports.Evidence{}
	merged.Settings.Shard, merged.MergedShards, merged.Local = "", len(shards), map[string]string{}
	merged.Scenarios, merged.Crashes, merged.InjectedDefaults, merged.Aborted = []reports.Scenario{}, nil, nil, ""
	var end time.Time
	for i, shard := range shards {
		own, err := shard.Evidence()
		if err != nil {
			return nil, nil, err
		}
		if err := evidenceIntact(shard, own); err != nil {
			return nil, nil, err
		}
		if log, isSaved := own[reports.EngineLog]; isSaved {
			own[fmt.Sprintf("%s/engine-shard-%d.log", reports.EvidenceDir, i+1)] = log
			delete(own, reports.EngineLog)
		}
		maps.Copy(evidence, own)
		if err := absorb(&merged, shard); err != nil {
			return nil, nil, err
		}
		if ended := shard.StartedAt.Add(time.Duration(shard.DurationSeconds * float64(time.Second))); ended.After(end) {
			end = ended
		}
	}
	merged.DurationSeconds = Seconds(end.Sub(merged.StartedAt))
	slices.SortFunc(merged.Scenarios, func(a, b reports.Scenario) int { return strings.Compare(a.ID, b.ID) })
	if slices.ContainsFunc(shards, func(shard reports.Saved) bool { return !shard.HasEarlier() }) {
		merged.ForgetEarlier()
	}
	merged.Conclude()
	return &merged, evidence, nil
}

// evidenceIntact refuses evidence that is not as the run left it, as the merged report would vouch for it.
func evidenceIntact(shard reports.Saved, evidence reports.Evidence) error {
	for _, name := range shard.Files {
		if _, isThere := evidence[name]; reports.IsEvidence(name) && !isThere {
			return fmt.Errorf("%s: %s is missing: keep each shard's whole folder", shard.File, name)
		}
	}
	for _, s := range shard.Scenarios {
		if s.EvidenceDigest != EvidenceDigest(evidence, s) {
			return fmt.Errorf("%s: the evidence of %s was edited after its run", shard.File, s.ID)
		}
	}
	if shard.LogsDigest != "" && shard.LogsDigest != evidence.LogsDigest() {
		return fmt.Errorf("%s: a log was edited after its run", shard.File)
	}
	return nil
}

func absorb(r *reports.Report, shard reports.Saved) error {
	for _, s := range shard.Scenarios {
		if _, isTaken := find(r, s.ID); isTaken {
			return fmt.Errorf("%s: %s is in another shard too, so the two were not cut from one selection", shard.File, s.ID)
		}
		r.Scenarios = append(r.Scenarios, s)
	}
	if shard.StartedAt.Before(r.StartedAt) {
		r.StartedAt = shard.StartedAt
	}
	if shard.Aborted != "" {
		r.Aborted = strings.TrimSpace(fmt.Sprintf("%s\nshard %s: %s", r.Aborted, shard.Settings.Shard, shard.Aborted))
	}
	for _, injected := range shard.InjectedDefaults {
		if !slices.ContainsFunc(r.InjectedDefaults, func(other results.Default) bool { return other.String() == injected.String() }) {
			r.InjectedDefaults = append(r.InjectedDefaults, injected)
		}
	}
	r.Tested.Add(shard.Tested)
	r.Crashes = append(r.Crashes, shard.Crashes...)
	r.Cluster.ReadySeconds = max(r.Cluster.ReadySeconds, shard.Cluster.ReadySeconds)
	r.Cluster.KubernetesVersion = cmp.Or(r.Cluster.KubernetesVersion, shard.Cluster.KubernetesVersion)
	maps.Copy(r.Local, shard.Local)
	return nil
}

// inOrder sorts the shards, and refuses them unless they are all the shards of one run.
func inOrder(shards []reports.Saved) ([]reports.Saved, error) {
	var problems []error
	byIndex, total := map[int]reports.Saved{}, 0
	for _, shard := range shards {
		index, count, err := ParseShard(shard.Settings.Shard)
		if err != nil {
			return nil, fmt.Errorf("%s is no shard: its run had no --shard", shard.File)
		}
		if other, isTaken := byIndex[index]; isTaken {
			problems = append(problems, fmt.Errorf("%s and %s are both shard %d", other.File, shard.File, index))
		}
		byIndex[index], total = shard, count
		problems = append(problems, unaltered(shard))
	}
	if err := errors.Join(append(problems, oneRun(shards))...); err != nil {
		return nil, err
	}
	const mostNamed = 20
	var ordered []reports.Saved
	var missing []string
	for index := 1; index <= total && len(missing) < mostNamed; index++ {
		if shard, isGiven := byIndex[index]; isGiven {
			ordered = append(ordered, shard)
		} else {
			missing = append(missing, fmt.Sprintf("%d/%d", index, total))
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("shards are missing: %s", strings.Join(missing, ", "))
	}
	return ordered, nil
}

func oneRun(shards []reports.Saved) error {
	if len(shards) == 0 {
		return errors.New("there is no shard")
	}
	for i, first := range shards {
		for _, second := range shards[i+1:] {
			told := differences(asShardBeside(first, second), asShardBeside(second, first))
			if apart := first.StartedAt.Sub(second.StartedAt).Abs(); first.RunID == "" && apart > mostShardSpread {
				told = append(told, fmt.Sprintf("start: by %s, with no --run-id to tie them together", apart.Round(time.Minute)))
			}
			if len(told) > 0 {
				return fmt.Errorf("%s and %s come from different runs. They differ in\n  %s", first.File, second.File, strings.Join(told, "\n  "))
			}
		}
	}
	return nil
}

// asShardBeside lists what two shards of one run have in common.
func asShardBeside(s reports.Saved, other reports.Saved) []condition {
	whole := *s.Report
	_, count, _ := strings.Cut(whole.Settings.Shard, "/")
	// The fixtures are compared by their digest, wherever each machine has them.
	whole.Settings.Shard, whole.Settings.Fixtures = "", ""
	// A shard whose cluster never started has no version of it.
	whole.Cluster.KubernetesVersion = cmp.Or(whole.Cluster.KubernetesVersion, other.Cluster.KubernetesVersion)
	return append(conditions(&whole),
		condition{"engine", strings.TrimSpace(s.Engine.Name + " " + s.Engine.Version)}, condition{"suite version", s.SuiteVersion},
		condition{"run id", s.RunID}, condition{"number of shards", count})
}
