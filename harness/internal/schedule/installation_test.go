package schedule_test

import (
	"encoding/json"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/target"
)

func TestAnObstructedScenarioIsPlayedAloneOnce(t *testing.T) {
	w := newWorld(t, map[string][]act{"crowded": {overQuota}, "full": {overQuota, overQuota}, "broken": {overQuota, fail}})
	results := w.expect(byID{"crowded": "", "full": "", "broken": ""}, byID{
		"crowded": "passed: inconclusive, passed alone x1",
		"full":    "inconclusive: inconclusive, inconclusive alone x1",
		"broken":  "failed: inconclusive, failed alone x1",
	})
	w.Expect(results["full"].Verdict().Reason).To(gomega.MatchRegexp(`ResourceQuota.*exceeded quota: team.*Remedy: raise the quota`))
}

func TestAnInstalledEngineThatLacksARightSkipsOnlyExtendedScenarios(t *testing.T) {
	w := newWorld(t, map[string][]act{"core": {forbidden, forbidden}, "extended": {forbidden}})
	w.config.Controller, w.config.Target.Features = nil, []target.Feature{{Name: "memoization"}}
	results, err := w.run(t.Context(), byID{"core": "", "extended": "features: [memoization]"})
	w.Expect(stories(results), err).To(gomega.And(
		gomega.HaveKeyWithValue("core", gomega.HavePrefix("inconclusive")),
		gomega.HaveKeyWithValue("extended", gomega.MatchRegexp(`^skipped: it needs a further right.*cannot create`))))
}

func TestAPodOfAnotherUserMayWriteToItsClaims(t *testing.T) {
	w := newWorld(t, nil)
	w.config.Target.Features = []target.Feature{{Name: "volume-claims"}}
	w.config.Target.Overlay.Spec = object{"securityContext": object{"runAsUser": 8737}}
	w.expect(byID{"claims": "features: [volume-claims]", "other": ""}, byID{"claims": "passed: passed", "other": "passed: passed"})
	w.Expect(w.submitted["claims"]["securityContext"]).To(gomega.HaveKeyWithValue("fsGroup", 8737))
	w.Expect(w.submitted["other"]["securityContext"]).NotTo(gomega.HaveKey("fsGroup"))
}

func TestAnObstructedCanaryNamesTheRemedy(t *testing.T) {
	w := newWorld(t, map[string][]act{"canary": {overQuota}})
	w.Expect(w.run(t.Context(), nil)).Error().To(gomega.MatchError(gomega.MatchRegexp(`canary.*ResourceQuota.*Remedy: raise the quota`)))
}

func TestTheRunKeepsToTheRoomThatItFinds(t *testing.T) {
	w, fields, want := newWorld(t, map[string][]act{}), byID{}, byID{}
	for _, id := range []string{"a", "b", "c", "d", "e"} {
		w.acts[id], fields[id], want[id] = []act{dawdle}, "", "passed: passed"
	}
	w.room = 2
	w.expect(fields, want)
	w.Expect(w.mostSeen).To(gomega.Equal(2))
}

func TestNoMoreThanAreKeptNeedTheirWorkflowsAtOnce(t *testing.T) {
	w, fields := newWorld(t, map[string][]act{}), byID{}
	for _, id := range []string{"a", "b", "c", "d", "e", "f"} {
		w.acts[id], fields[id] = []act{dawdle}, kept
	}
	w.kept = 3
	results, err := w.run(t.Context(), fields)
	w.Expect(stories(results), err).To(gomega.And(gomega.HaveLen(6), gomega.HaveEach("passed: passed")))
	w.Expect(w.mostSeen).To(gomega.Equal(3))
}

type object = map[string]any

func TestAScenarioOverridesOrOutlastsADefault(t *testing.T) {
	const day = 86400
	for _, test := range []struct {
		field     string
		injected  any
		own, want string
	}{
		{"ttlStrategy", object{"secondsAfterCompletion": day}, "", `null`},
		{"ttlStrategy", object{"secondsAfterCompletion": 1}, "", `{"secondsAfterCompletion": 86400}`},
		{"ttlStrategy", object{"secondsAfterCompletion": day}, "ttlStrategy: {secondsAfterFailure: 5}", `{"secondsAfterFailure": 5}`},
		{"ttlStrategy", object{"secondsAfterFailure": 1}, "ttlStrategy: {secondsAfterFailure: 5}", `{"secondsAfterFailure": 5}`},
		{"ttlStrategy", object{"secondsAfterSuccess": day}, "ttlStrategy: {secondsAfterCompletion: 5}", `{"secondsAfterCompletion": 5, "secondsAfterSuccess": 5}`},
		{"ttlStrategy", object{"secondsAfterSuccess": 1}, "workflowTemplateRef: {name: library}", `null`},
		{"activeDeadlineSeconds", 10, "", `86400`},
		{"activeDeadlineSeconds", 7 * day, "", `null`},
		{"parallelism", 3, "", `10000`},
		{"parallelism", 3, "parallelism: 2", `2`},
		{"podGC", object{"strategy": "OnPodCompletion"}, "", `{"labelSelector": {"matchLabels": {"wfconform/no-pod": "true"}}}`},
	} {
		w := newWorld(t, nil)
		w.injected = object{test.field: test.injected}
		w.expect(byID{"s": kept + "|" + test.own}, byID{"s": "passed: passed"})
		w.Expect(json.Marshal(w.submitted["s"][test.field])).To(gomega.MatchJSON(test.want), "%+v", test)
	}
}

func TestOnlyADefaultThatCannotBeOverriddenSkips(t *testing.T) {
	retries, delay := object{"templateDefaults": object{"retryStrategy": object{"limit": 2}}}, object{"podGC": object{"deleteDelayDuration": "1h"}}
	for _, test := range []struct {
		injected        object
		fields, outcome string
	}{
		{retries, "", `skipped: the engine injects the default spec.templateDefaults.retryStrategy: {"limit":2}`},
		{retries, "|templateDefaults: {retryStrategy: {limit: 0}}", "passed"},
		{delay, `expect: {phase: Succeeded, holds: ['!podExists("$wf")']}|podGC: {strategy: OnPodCompletion}`, "skipped"},
		{object{"templateDefaults": object{"timeout": "30s"}}, "", "skipped"},
		{object{"templateDefaults": object{"timeout": "1h"}}, "", "passed"},
		{delay, "|podGC: {strategy: OnPodCompletion}", "passed"},
		{object{"volumeClaimGC": object{"strategy": "OnWorkflowCompletion"}}, "features: [volume-claims]", "skipped: the engine injects"},
		{object{"volumeClaimGC": object{"strategy": "OnWorkflowCompletion"}}, "", "passed"},
		{object{"artifactGC": object{"strategy": "OnWorkflowCompletion"}}, "|archiveLogs: true", "skipped: the engine injects"},
		{object{"artifactGC": object{"strategy": "OnWorkflowCompletion"}}, "", "passed"},
	} {
		w := newWorld(t, nil)
		w.config.Target.Features = []target.Feature{{Name: "volume-claims"}}
		w.injected = test.injected
		results, err := w.run(t.Context(), byID{"s": test.fields})
		w.Expect(stories(results), err).To(gomega.HaveKeyWithValue("s", gomega.HavePrefix(test.outcome)), "%+v", test)
		w.Expect(w.scheduler.InjectedDefaults()).To(gomega.HaveLen(1))
	}
}
