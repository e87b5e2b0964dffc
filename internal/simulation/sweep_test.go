package simulation

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/judge/sweep"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// downtime lets a short pod start and end unseen, and is well within the engine's reaction time.
const downtime = 250 * time.Millisecond

// crashPoint is the write after which the engine dies, counted from 1. The zero value is an undisturbed run.
type crashPoint struct {
	write           int
	lastActionFirst bool
}

// engine starts a process, which may remember things. It is told which world it is in.
type engine func(*world.World) world.Engine

func reference(*world.World) world.Engine { return world.Reconcile }

// sweeper plays one script again and again.
type sweeper struct {
	ctx    context.Context
	script play.Script
	engine engine
}

func (s sweeper) play(point crashPoint) (h *history.History, writes []world.Write) {
	var w *world.World
	var process world.Engine
	h = playOn(s.ctx, s.script, world.Options{
		LastActionFirst: point.lastActionFirst,
		Engine:          func(in world.Input) (world.Result, error) { return process(in) },
		OnWrite: func(write world.Write) {
			if writes = append(writes, write); len(writes) == point.write {
				process = s.engine(w)
				w.RestartEngine(downtime)
			}
		},
	}, func(made *world.World) { w, process = made, s.engine(made) })
	return h, writes
}

// crashPoints lists every write, and then those that leave other actions undone if a pass's actions land in reverse.
func (s sweeper) crashPoints(writes []world.Write) (points []crashPoint) {
	for i := range writes {
		points = append(points, crashPoint{write: i + 1})
	}
	if !slices.ContainsFunc(writes, func(w world.Write) bool { return w.Unsent > 0 }) {
		return points
	}
	_, reversed := s.play(crashPoint{lastActionFirst: true})
	for i, write := range reversed {
		if write.Unsent > 0 {
			points = append(points, crashPoint{write: i + 1, lastActionFirst: true})
		}
	}
	return points
}

func (s sweeper) judge(h *history.History) judge.Verdict {
	return judge.Judge(s.script.Scenario, h, judge.Options{Strict: true})
}

// sweep says how each crash changes the result. The undisturbed run must pass.
func (s sweeper) sweep(t *testing.T) (points int, problems []string) {
	undisturbed, writes := s.play(crashPoint{})
	if verdict := s.judge(undisturbed); verdict.Outcome != judge.Passed {
		t.Fatalf("with no crash it is %s\n%s", verdict.Outcome, judge.Explain(s.script.Scenario, undisturbed, verdict))
	}
	all, want := s.crashPoints(writes), replay.Final(undisturbed)
	for _, point := range all {
		disturbed, writes := s.play(point)
		if len(writes) < point.write {
			t.Fatalf("the engine never came to %+v, so plays are not deterministic", point)
		}
		differences := sweep.Differences(want, replay.Final(disturbed))
		if verdict := s.judge(disturbed); verdict.Outcome != judge.Passed {
			differences = append(differences, fmt.Sprintf("it is %s\n%s", verdict.Outcome, judge.Explain(s.script.Scenario, disturbed, verdict)))
		}
		if last := writes[point.write-1]; len(differences) > 0 {
			problems = append(problems, fmt.Sprintf("after a crash at %+v (%s %s): %s", point, last.Kind, last.Name, strings.Join(differences, "; ")))
		}
	}
	return len(all), problems
}

func TestCrashSweep(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // thousands of plays, of which nothing is kept
	scenarios, err := scenario.Load(fixtures.FS(), "fixtures")
	if err != nil {
		t.Fatal(err)
	}
	var swept, points atomic.Int64
	t.Run("of", func(t *testing.T) {
		for _, s := range scenarios {
			t.Run(s.ID, func(t *testing.T) {
				if lacks, _ := (Cluster{}).Lacks(t.Context(), s); lacks != "" {
					t.Skip("it needs " + lacks)
				}
				t.Parallel()
				script := play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Token: "x", Scale: 1, Reaction: time.Second}
				count, problems := sweeper{t.Context(), script, reference}.sweep(t)
				if len(problems) > 0 {
					t.Errorf("%d of %d crashes change the result. The first is %s", len(problems), count, problems[0])
				}
				swept.Add(1)
				points.Add(int64(count))
			})
		}
	})
	if t.Logf("%d crash points in %d of %d scenarios", points.Load(), swept.Load(), len(scenarios)); points.Load() == 0 {
		t.Error("the engine was never crashed")
	}
}
