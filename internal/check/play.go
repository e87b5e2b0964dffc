package check

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/check/standin"
	"github.com/wfconform/wfconform/internal/simulation"
)

// How long things take in virtual time. The user acts after a calm, so that no action races a step.
const (
	podTime  = time.Second
	calm     = 3 * podTime / 2
	slowTime = time.Minute
	longTime = 30 * 24 * time.Hour
)

const (
	mostPods = 300
	// mostFailures lets a step succeed at last that is retried without a limit.
	mostFailures = 40
	// earlierName is the run that fills the cache.
	earlierName = "earlier"
)

// play is one run of a bundle down a path.
type play struct {
	Path
	bundle *standin.Bundle
	world  *world.World

	// name is the workflow that is followed. A resubmit changes it.
	name      string
	decisions []world.Decision
	runs      []*run
	callees   callees
	// phase and message are those of the first end, and locks are all that the workflow held until then.
	phase   history.Phase
	message string
	locks   []string
	// lastPhase is that after any sequel.
	lastPhase history.Phase
	// guessed says that a value which matters was made up, and stray is the first error after that.
	guessed bool
	stray   string
	// isSchedule says that it follows a CronWorkflow's ticks.
	isSchedule bool
	// work grows with the cost of the play.
	work int
	err  error

	pods    map[string]*corev1.Pod
	lastPod string
	changes int
	user
}

// run is one pod, container of a set or suspension.
type run struct {
	node string
	// pod is the node of the whole set, or else the same.
	pod string
	// leaf is nil for a suspension.
	leaf *standin.Leaf
	// template names that of a suspension, or its step if it is inline.
	template string
	fate     fateKind
	stub     world.Stub
	// supplied has the outputs that a resume gives a suspension.
	supplied map[string]string
	// halt is the stop or the deadline that came before it, if any.
	halt string
	// isLimited says that a time limit would kill it, and isUntimed that only a resume ends it.
	isLimited, isUntimed bool
	// alias is that of its workflow, if that is a copy or the earlier run. isRerun says that it follows the sequel.
	alias   string
	isRerun bool
}

func newPlay(ctx context.Context, bundle *standin.Bundle, path Path) *play {
	p := &play{Path: path, bundle: bundle, name: standin.Name, callees: callees{}, pods: map[string]*corev1.Pod{}}
	p.guessed = len(path.parameters) > 0 || slices.ContainsFunc(bundle.MadeUp, func(name string) bool { return bundle.Values.IsRead(standin.Parameter(name)) })
	p.world, p.err = world.New(ctx, world.Options{
		Lenient: true, Limits: world.Limits{Pods: mostPods}, Settings: path.setting.controller(),
		Stub: p.stub, OnRevision: p.observe, OnNote: p.hear, PodLag: p.lag,
	})
	return p
}

// take plays a path to its end.
func take(ctx context.Context, bundle *standin.Bundle, path Path) *play {
	p := newPlay(ctx, bundle, path)
	if p.err != nil {
		return p
	}
	defer p.world.Close()
	p.create(bundle.Others...)
	p.prepareSetting()
	p.create(p.workflow())
	p.settle()
	p.awaitAftermath()
	// A deletion would hide what a killed step had saved.
	keepsEvidence := p.halt != ""
	if wf := p.world.Workflow(p.name); wf != nil && wf.Status.Phase.Finished() && bundle.Mentions("artifactGC") && !keepsEvidence {
		p.deleteWorkflow()
		p.settle()
	}
	if p.phase == "" || p.isFollowingUp {
		p.err = p.world.Err()
	}
	return p
}

func (p *play) settle() {
	for p.world.Step() {
		continue
	}
}

// workflow is the manifest with the path's parameters.
func (p *play) workflow() standin.Object {
	workflow := standin.Copy(p.bundle.Workflow)
	for _, name := range slices.Sorted(maps.Keys(p.parameters)) {
		standin.SetParameter(workflow["spec"].(standin.Object), name, p.parameters[name])
	}
	return workflow
}

func (p *play) create(manifests ...standin.Object) {
	for _, manifest := range manifests {
		encoded, err := json.Marshal(manifest)
		if err == nil {
			_, err = p.world.Create(encoded)
		}
		p.world.Halt(err)
	}
}

func (p *play) observe(revision world.Revision) {
	p.stir()
	switch pod, wf := revision.Pod, revision.Workflow; {
	case pod != nil:
		p.lastPod = pod.Annotations[replay.Prefix+"node-name"]
		p.pods[p.lastPod] = pod
	case wf != nil && wf.Name == p.name:
		p.work, p.lastPhase = p.work+len(wf.Status.Nodes)+1, history.Phase(wf.Status.Phase)
		for _, holding := range wf.Status.Synchronization.Mutex.Holding {
			p.locks = appendNew(p.locks, holding.Mutex)
		}
		for _, holding := range wf.Status.Synchronization.Semaphore.Holding {
			p.locks = appendNew(p.locks, holding.Semaphore)
		}
		if p.phase == "" && wf.Status.Phase.Finished() && !p.isEarlier() {
			p.phase, p.message = history.Phase(wf.Status.Phase), wf.Status.Message
		}
	}
}

func (p *play) isEarlier() bool { return p.name == earlierName }

func (p *play) hear(note world.Note) {
	if note.Workflow != p.name {
		return
	}
	d := note.Decision
	if d.Node != "" {
		d.Node = strings.TrimPrefix(d.Node, p.name) + nodeMark
	}
	node := strings.TrimSuffix(d.Node, nodeMark)
	if d.Kind == "call" {
		p.callees.learn(node, world.FindNode(p.world.Workflow(p.name), note.Node))
	}
	switch {
	case d.Kind == "start" && d.Type == "Suspend":
		template := cmp.Or(world.FindNode(p.world.Workflow(p.name), note.Node).Template(), simulation.StepName(p.name, note.Node))
		p.addRun(&run{node: node, pod: node, template: template, fate: p.fateOf(node), isUntimed: slices.Contains(d.Facts, "untimed")})
	case d.Kind == "limit":
		p.limited = append(p.limited, node)
	case slices.Contains(d.Facts, deadline):
		p.halt, p.hasPassedDeadline = deadline, true
	case d.Kind == "finish" && d.Node == "":
		p.isFollowingUp = false
	case d.Kind == world.NoteError && p.guessed && p.stray == "" && !slices.Contains(d.Facts, "unresolved") && !slices.Contains(d.Facts, "unset-global"):
		p.stray = labelOf(node) + ": " + d.Text
	}
	// What follows such an error may be the doing of a value that no real step would give.
	if p.stray == "" && !p.isEarlier() {
		p.decisions = append(p.decisions, d)
	}
}

// nodeMark ends the node of a kept decision, so that the entrypoint's differs from none.
const nodeMark = "\x00"

func (p *play) addRun(r *run) {
	r.halt, r.alias, r.isRerun, r.isLimited = p.halt, p.alias, p.hasFollowedUp, slices.Contains(p.limited, r.pod)
	p.runs = append(p.runs, r)
}

func (p *play) lag() time.Duration {
	if node, isOwn := strings.CutPrefix(p.lastPod, p.name); isOwn && p.fateOf(node) == isStuck {
		return longTime
	}
	return 0
}

func (p *play) stub(node world.Node) *world.Stub {
	whole := node.Name
	if node.Set != nil {
		whole = node.Set.Name
	}
	pod := p.pods[whole]
	if pod == nil || node.Workflow != p.name {
		return nil
	}
	number, err := strconv.Atoi(pod.Annotations[standin.LeafAnnotation])
	if err != nil { // It collects artifacts.
		return nil
	}
	r := &run{node: strings.TrimPrefix(node.Name, p.name), pod: strings.TrimPrefix(whole, p.name), leaf: p.bundle.Leaves[number]}
	if !p.isEarlier() {
		r.fate = p.fateOf(r.node, r.pod)
	}
	if r.fate == fails || r.fate == failsLate || r.fate == errs {
		if p.failures++; p.failures > mostFailures || p.hasFollowedUp && r.fate != errs {
			r.fate = succeeds
		}
	} else if p.hasFollowedUp && r.fate != staysMute {
		r.fate = succeeds
	}
	r.stub = p.stubFor(r)
	p.addRun(r)
	p.expect(r, pod.Name)
	return &r.stub
}

func (p *play) stubFor(r *run) world.Stub {
	stub := world.Stub{Duration: podTime, Exact: true}
	switch r.fate {
	case fails, failsLate:
		// A daemon fails while its clients still run.
		stub.ExitCode, stub.Duration = 1, podTime/2
	case errs:
		stub.Errs = true
	case isSlow:
		stub.Duration = slowTime
	case overruns, isStubborn, vanishes:
		stub.Duration, stub.Stubborn = longTime, r.fate == isStubborn
	default:
		if r.leaf.Daemon {
			stub.Duration = 0
		}
	}
	if r.fate == fails || r.fate == errs || r.fate == staysMute {
		return stub
	}
	stub.Files, stub.Outputs = r.leaf.Files, map[string]string{}
	stub.Result = new(p.valueOf(r.node, "", standin.Result(r.leaf.Name)))
	if r.leaf.Task && !p.bundle.Values.IsRead(standin.Result(r.leaf.Name)) {
		stub.Result = new("ok") // A server need not answer in JSON.
	}
	for name := range r.leaf.Outputs {
		stub.Outputs[name] = p.valueOf(r.node, name, standin.Parameter(name))
	}
	return stub
}

// valueOf takes another choice each time that a recursion comes round, so that it ends.
func (p *play) valueOf(node, name string, key standin.Key) string {
	p.guessed = p.guessed || p.bundle.Values.IsRead(key)
	if value, isChosen := p.outputs[output{withoutAttempts(node), name}]; isChosen {
		return value
	}
	choices := p.bundle.Values.Choices(key)
	if len(choices) == 1 {
		return choices[0]
	}
	return choices[p.callees.depthOf(node)%len(choices)]
}

func appendNew[T comparable](list []T, entry T) []T {
	if slices.Contains(list, entry) {
		return list
	}
	return append(list, entry)
}

// subject names the workflow that is followed, as a step of a scenario does.
func (p *play) subject() scenario.Subject { return scenario.Subject{Workflow: p.alias} }
