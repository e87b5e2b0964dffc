package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/internal/redact"
	"github.com/wfconform/wfconform/harness/internal/schedule"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// act is what one play does.
type act int

const (
	pass act = iota
	fail
	spoil
	// linger lasts until the play is cancelled, and kill does so after killing the controller.
	linger
	kill
	// dawdle passes after a while, so that other plays may start.
	dawdle
	// killAtTheEnd kills the controller and then dawdles. lingerIfDead passes only once it has started again.
	killAtTheEnd
	lingerIfDead
	// evict is kill, but by the cluster.
	evict
	// overQuota fails with the refusal of a ResourceQuota.
	overQuota
	// forbidden fails for want of a right.
	forbidden
)

// world is a Cluster and a Controller.
type world struct {
	gomega.Gomega
	t      *testing.T
	config schedule.Config
	// acts says what each play of a scenario does. After the last it passes.
	acts map[string][]act
	// injected is the spec that Workflows are stored with.
	injected  map[string]any
	maxStarts int
	// roaming is a controller that cannot be kept to a namespace.
	roaming    bool
	beforeKill func()
	scheduler  *schedule.Scheduler

	mutex  sync.Mutex
	died   chan error
	starts int
	up     bool
	// besideEngine lists the scenarios that were played while the run's controller was up.
	besideEngine      []string
	playing, mostSeen int
	// apart counts the plays that were given a controller of their own.
	apart int
	// room and kept are the limits that the installation has shown.
	room, kept int
	// submitted has the last spec of each scenario.
	submitted map[string]map[string]any
}

func newWorld(t *testing.T, acts map[string][]act) *world {
	w := &world{Gomega: gomega.NewWithT(t), t: t, acts: acts, submitted: map[string]map[string]any{}, maxStarts: 99, beforeKill: func() {}}
	w.config = schedule.Config{Cluster: w, Controller: w, Target: &target.Target{}, Log: &deploy.Log{}, Secrets: &redact.Secrets{}, Repeat: 1, Concurrency: 8, Notify: func(string) {}}
	return w
}

func (w *world) Confined() bool    { return !w.roaming }
func (*world) Pace() time.Duration { return 0 }

func (w *world) Limits() (running, kept int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.room, w.kept
}

func (w *world) Stop() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.up = false
}

func (w *world) Start(context.Context) (<-chan error, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	_, _ = fmt.Fprintln(w.config.Log, "starting up")
	if w.starts == w.maxStarts {
		return nil, errors.New("no port is free")
	}
	w.starts, w.up, w.died = w.starts+1, true, make(chan error, 1)
	return w.died, nil
}

func (*world) Lacks(_ context.Context, s *scenario.Scenario) (string, error) {
	if s.ID == "needs-exec" {
		return "the right to exec", nil
	}
	return "", nil
}

func (w *world) begin(id string) (next act, died chan<- error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.playing++
	if w.up {
		w.besideEngine = append(w.besideEngine, id)
	}
	w.mostSeen = max(w.mostSeen, w.playing)
	if acts := w.acts[id]; len(acts) > 0 {
		next, w.acts[id] = acts[0], acts[1:]
	}
	if next == lingerIfDead && w.starts == 1 {
		next = linger
	}
	return next, w.died
}

func (w *world) Play(ctx context.Context, script play.Script, inspect func(*history.History, func() map[string][]byte)) error {
	phase, stop := history.Succeeded, history.Stop{Cause: history.Played}
	id, message := script.Scenario.ID, ""
	if script.RestartAfter > 0 {
		id += fmt.Sprintf("@%d", script.RestartAfter)
	}
	switch next, died := w.begin(id); next {
	case fail:
		phase = history.Failed
	case overQuota:
		phase, message = history.Failed, `pods "p" is forbidden: exceeded quota: team, requested: pods=1`
	case forbidden:
		phase, message = history.Failed, `configmaps is forbidden: User "steps" cannot create resource "configmaps"`
	case spoil:
		stop = history.Stop{Cause: history.Spoiled, Detail: "events were lost"}
	case killAtTheEnd:
		died <- errors.New("the controller ended with a panic")
		fallthrough
	case dawdle:
		time.Sleep(50 * time.Millisecond)
	case kill, evict:
		w.beforeKill()
		died <- map[act]error{kill: errors.New("the controller ended with a panic"), evict: deploy.ErrRemoved}[next]
		fallthrough
	case linger:
		<-ctx.Done()
		if stop = (history.Stop{Cause: history.Spoiled, Detail: context.Cause(ctx).Error()}); errors.Is(context.Cause(ctx), play.ErrCrashed) {
			stop.Cause = history.Crashed
		}
	}
	_, _ = fmt.Fprintln(w.config.Log, "done with", script.Token)
	inspect(w.history(script, phase, message, stop), func() map[string][]byte { return map[string][]byte{"pod.log": nil} })
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.playing--; script.Apart {
		w.apart++
	}
	w.submitted[id] = script.Manifests[0].Object["spec"].(map[string]any)
	return nil
}

func (w *world) history(script play.Script, phase history.Phase, message string, stop history.Stop) *history.History {
	type object = map[string]any
	spec := maps.Clone(script.Manifests[0].Object["spec"].(object))
	maps.Copy(spec, w.injected)
	workflow := object{"metadata": object{"name": "w"}, "spec": spec, "status": object{"phase": phase, "message": message}}
	pod := object{"metadata": object{"labels": object{replay.Prefix + "workflow": "w"}, "annotations": object{replay.Prefix + "node-name": "w"}}}
	pod["status"] = object{"phase": phase}
	return &history.History{Header: history.Header{Scale: script.Scale}, Events: append(sweepEvents(script), []history.Event{
		{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: "w"}},
		{Change: &history.Change{Kind: history.KindPod, UID: "p", Patch: pod}},
		{Change: &history.Change{Kind: history.KindWorkflow, UID: "w", Patch: workflow}},
		{Stop: &stop},
	}...)}
}

// sweepEvents are those of an engine that makes three writes when left alone, and only two in the later plays.
func sweepEvents(script play.Script) []history.Event {
	name, firings := history.CountedWrites, 3
	if !script.Swept {
		return nil
	} else if script.RestartAfter > 0 {
		name, firings = history.SweptWrite, min(3-script.RestartAfter, 1)
	}
	fired := history.Event{Fault: &history.Fault{Name: name, Change: history.FaultFired}}
	return append([]history.Event{{Fault: &history.Fault{Name: name, Change: history.FaultArmed}}}, slices.Repeat([]history.Event{fired}, firings)...)
}

// scenario makes one that expects success. The fields go into its head, and those after a | into its spec.
func (w *world) scenario(id, fields string) *scenario.Scenario {
	head, spec, _ := strings.Cut(fields, "|")
	if !strings.Contains(head, "expect:") {
		head += "\nexpect: {phase: Succeeded}"
	}
	s, err := scenario.Parse(id, id, fmt.Appendf(nil, `apiVersion: wfconform/v1
kind: Scenario
title: t
scaled: [activeDeadlineSeconds]
%s
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec: {templates: [{activeDeadlineSeconds: 9}], %s}`, head, spec))
	w.Expect(err).NotTo(gomega.HaveOccurred())
	return s
}

// run plays the scenarios, given as their fields by id.
func (w *world) run(ctx context.Context, fields map[string]string) (map[string]*results.Result, error) {
	var err error
	if w.scheduler, err = schedule.Start(ctx, w.config); err != nil {
		return nil, err
	}
	var scenarios []*scenario.Scenario
	for id := range fields {
		scenarios = append(scenarios, w.scenario(id, fields[id]))
	}
	byID := map[string]*results.Result{}
	err = w.scheduler.Run(ctx, scenarios, func(result *results.Result) {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		byID[result.Scenario.ID] = result
	})
	return byID, err
}

// stories tells each result as its verdict, then its plays or else its reason.
func stories(byID map[string]*results.Result) map[string]string {
	told := map[string]string{}
	for id, result := range byID {
		var plays []string
		for _, play := range result.Plays {
			text := string(play.Verdict.Outcome)
			if play.RestartAfter > 0 {
				text += fmt.Sprintf("@%d", play.RestartAfter)
			}
			if play.Alone {
				text += fmt.Sprintf(" alone x%d", play.History.Scale)
			}
			plays = append(plays, text)
		}
		if told[id] = fmt.Sprintf("%s: %s", result.Verdict().Outcome, strings.Join(plays, ", ")); len(plays) == 0 {
			told[id] += result.Verdict().Reason
		}
	}
	return told
}

func (w *world) expect(fields, want map[string]string) map[string]*results.Result {
	w.t.Helper()
	byID, err := w.run(w.t.Context(), fields)
	w.Expect(stories(byID), err).To(gomega.Equal(want))
	return byID
}
