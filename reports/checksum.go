package reports

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
)

// checksum names its facts one by one, so that a field that is added to the format leaves old reports valid.
func (r *Report) checksum() string {
	var facts bytes.Buffer
	add := func(values ...any) { _ = json.NewEncoder(&facts).Encode(values) } // None can fail to encode.
	list := func(words []string) string { return fmt.Sprintf("%q", words) }
	s := r.Settings
	add(r.SuiteVersion, r.FixturesDigest, r.Engine.Name, r.Engine.Version, r.Engine.BasedOn, r.Target.Name, r.Target.Digest, list(r.Target.Features))
	add(r.Cluster.Type, r.Cluster.KubernetesVersion, r.StartedAt.Unix(), r.RunID, r.MergedShards, r.Aborted, r.Altered, len(r.Crashes), len(r.InjectedDefaults))
	add(s.ReactionSeconds, s.Scale, s.Repeat, s.Strict, s.Sweep, s.Proxy, s.Fixtures, s.LabelFilter, s.Focus, s.Shard, s.GinkgoFilter, s.CoreScenarios, fmt.Sprint(s.FeatureScenarios))
	add(r.Conformance, r.Reruns)
	if r.Line != "" {
		add(r.Line, s.Scenarios, r.Defects)
	}
	if r.LogsDigest != "" {
		add(r.LogsDigest)
	}
	testedSums(r.Tested, add)
	for _, part := range r.parts() {
		add(part.Name, part.Conformance, part.Total, part.Passed, part.Failed, part.Expected)
	}
	for _, each := range r.Scenarios {
		add(each.ID, each.Digest, each.Core, each.Added, list(each.Features), each.Outcome, each.Expected, each.DurationSeconds, each.EvidenceDigest, each.VerdictNeedsSecret)
		if each.KnownFailure != nil {
			add(list(each.KnownFailure.Breaks))
		}
		if r.Line != "" && each.Outcome == judge.Failed {
			add(each.Harm)
		}
		if each.KnownFailure != nil && len(each.KnownFailure.Symptoms) > 0 {
			add(list(each.KnownFailure.Symptoms))
		}
		for _, play := range each.Plays {
			add(play.Repeat, play.RestartAfter, play.Scale, play.Alone, play.Outcome, play.DurationSeconds)
		}
	}
	return format.Digest(facts.Bytes())
}
