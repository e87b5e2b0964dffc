package reports

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario"
)

const digestPrefix = "sha256:"

// Digest identifies some texts, whichever line ends a checkout gave them.
func Digest(texts ...[]byte) string {
	hash := sha256.New()
	for _, text := range texts {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		_, _ = fmt.Fprintf(hash, "%d:%s", len(text), text)
	}
	return fmt.Sprintf("%s%x", digestPrefix, hash.Sum(nil))
}

// ShortDigest is enough of a digest to tell two apart by eye.
func ShortDigest(digest string) string {
	return fmt.Sprintf("%.12s", strings.TrimPrefix(digest, digestPrefix))
}

// FixturesDigest identifies a suite by the ids and the files of its scenarios.
func FixturesDigest(suite []*scenario.Scenario) string {
	var texts [][]byte
	for _, s := range suite {
		texts = append(texts, []byte(s.ID), s.Source)
	}
	return Digest(texts...)
}

// Digest identifies the files from which a scenario can be judged again. It is "" if there are none.
func (e Evidence) Digest(s Scenario) string {
	if s.Source == "" {
		return ""
	}
	texts := [][]byte{e[s.Source]}
	for _, play := range s.Plays {
		texts = append(texts, e[play.History])
	}
	return Digest(texts...)
}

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
	for _, part := range r.parts() {
		add(part.Name, part.Conformance, part.Total, part.Passed, part.Failed, part.Expected)
	}
	for _, each := range r.Scenarios {
		add(each.ID, each.Digest, each.Core, each.Added, list(each.Features), each.Outcome, each.Expected, each.DurationSeconds, each.EvidenceDigest, each.VerdictNeedsSecret)
		if each.KnownFailure != nil {
			add(list(each.KnownFailure.Breaks))
		}
		for _, play := range each.Plays {
			add(play.Repeat, play.RestartAfter, play.Scale, play.Alone, play.Outcome, play.DurationSeconds)
		}
	}
	return Digest(facts.Bytes())
}
