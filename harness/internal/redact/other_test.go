package redact_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/internal/redact"
)

func TestAnObjectOfAnotherKindKeepsOnlyWhatTheScenarioWrote(t *testing.T) {
	g := gomega.NewWithT(t)
	s := parse(g, greeting+"---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: notes}, data: {colour: Vermilion}}\n")
	h := playOf(nil, nil)
	h.Events = append(h.Events, history.Event{Change: &history.Change{Kind: "ConfigMap", UID: "c", Patch: object(g, `{
		metadata: {name: notes-bcdfghj, annotations: {owner: Okapi}}, data: {colour: Vermilion, Pangolin: Axolotl}, status: {message: Narwhal}}`)}})
	g.Expect(written(g, new(redact.Secrets).In(s, h).History(h))).To(gomega.And(
		gomega.ContainSubstring(`"notes-bcdfghj"`), gomega.ContainSubstring(`"colour":"Vermilion"`),
		gomega.Not(gomega.MatchRegexp("Okapi|Pangolin|Axolotl|Narwhal")),
	))
}

func TestALogThatASpecReadIsHiddenIfItsPodReadsAStrangersSecret(t *testing.T) {
	for env, isKept := range map[string]bool{"[]": true, "[{secretRef: {name: theirs}}]": false} {
		g := gomega.NewWithT(t)
		h := playOf(nil, object(g, `{metadata: {name: pod}, spec: {containers: [{name: main, envFrom: `+env+`}]}}`))
		h.Events = append(h.Events,
			history.Event{Log: &history.Log{Pod: "pod", Container: "main", Text: "the password is Capybara77\n"}},
			history.Event{Assertion: &history.Assertion{Failures: []history.Failure{{Message: `Expected "...ord is Capybara7..."`}}}},
		)
		quoted := gomega.MatchRegexp("(?s)Capybara.*Capybara")
		if !isKept {
			quoted = gomega.Not(gomega.ContainSubstring("Capybara"))
		}
		g.Expect(written(g, new(redact.Secrets).In(parse(g, greeting), h).History(h))).To(quoted)
	}
}
