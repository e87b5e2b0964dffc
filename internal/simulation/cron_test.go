package simulation

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// restartable is a stage that can stop and start its engine, and bring about no other fault.
type restartable struct {
	*Stage
	play.Faults
}

func (s restartable) StopEngine() { s.World.RestartEngine(world.DefaultTimeLimit) }

func (s restartable) StartEngine(context.Context) error {
	s.World.RestartEngine(0)
	return nil
}

func TestCronScenariosPassWheneverTheyBegin(t *testing.T) {
	scenarios, err := scenario.Load(fixtures.FS(), "fixtures")
	if err != nil {
		t.Fatal(err)
	}
	midnight := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, s := range scenarios {
		if !s.HasCron() || slices.ContainsFunc(s.Needs(), func(need scenario.Capability) bool { return need != scenario.Restarts }) {
			continue
		}
		t.Run(s.ID, func(t *testing.T) {
			t.Parallel()
			for i, offset := range []time.Duration{-time.Millisecond, 0, 999 * time.Millisecond, 58500 * time.Millisecond, 60 * time.Second, 119999 * time.Millisecond} {
				stage, err := NewStage(t.Context(), world.Options{Start: midnight.Add(offset), EngineLag: time.Duration(i%2) * 200 * time.Millisecond})
				if err != nil {
					t.Fatal(err)
				}
				scale := s.Scale(1 + i%3)
				manifests := s.Instantiate(scenario.Instance{Token: "x", Scale: scale})
				h := play.Play(t.Context(), restartable{Stage: stage}, play.Script{
					Scenario: s, Manifests: manifests, Token: "x", Scale: scale, Reaction: time.Duration(scale) * time.Second,
				})
				stage.World.Close()
				if verdict := judge.Judge(s, h, judge.Options{Strict: true}); verdict.Outcome != judge.Passed {
					t.Fatalf("begun %v after midnight at scale %d, it is %s\n%s", offset, scale, verdict.Outcome, judge.Explain(s, h, verdict))
				}
			}
		})
	}
}
