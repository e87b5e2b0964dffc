package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func measured() map[string]string {
	answers := map[string]string{}
	for line := range strings.Lines(string(must(os.ReadFile("testdata/argo-v4.1.2.txt")))) {
		id, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		answers[id] = text
	}
	return answers
}

// intended returns the reference engine's answers where they are not Argo's. The manual must explain each kind.
func intended(t *testing.T) map[string]string {
	var kinds map[string]map[string]string
	if err := yaml.UnmarshalStrict(must(os.ReadFile("testdata/differences.yaml")), &kinds); err != nil {
		t.Fatal(err)
	}
	manual, answers := string(must(os.ReadFile("../../docs/development/probes.md"))), map[string]string{}
	for kind, probes := range kinds {
		if !strings.Contains(manual, "\n| "+kind+" |") {
			t.Errorf("docs/development/probes.md has no row for %q", kind)
		}
		for id, text := range probes {
			answers[id] = text
		}
	}
	return answers
}

func TestTheReferenceEngineAnswersAsArgoDoes(t *testing.T) {
	probes, argo, ours := must(load()), measured(), intended(t)
	if len(argo) != len(probes) {
		t.Errorf("there are %d probes and %d measured answers", len(probes), len(argo))
	}
	for id, text := range ours {
		if argo[id] == "" || argo[id] == text {
			t.Errorf("%s is listed as a difference, but Argo's answer is %q", id, argo[id])
		}
	}
	for _, p := range probes {
		t.Run(p.id, func(t *testing.T) {
			s := must(scenario.ParseStrictly(p.id, p.id, p.scenario))
			script := play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Scale: 1, Reaction: time.Second}
			// A target's overlay does this in a run.
			wf := script.Manifests[len(script.Manifests)-1]
			if err := unstructured.SetNestedField(wf.Object, "wfconform-workflow", "spec", "serviceAccountName"); err != nil {
				t.Fatal(err)
			}
			want, differs := ours[p.id]
			if !differs {
				want = argo[p.id]
			}
			if got, err := answer(simulation.Play(t.Context(), script)); err != nil || got != want {
				t.Errorf("got %s (%v), want %s", got, err, want)
			}
		})
	}
}
