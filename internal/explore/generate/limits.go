package generate

import (
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// A time limit either runs out while a held pod waits, or is never reached. Any other would be a race.
const (
	soon, never         = 8, 900
	soonText, neverText = "8s", "15m"
)

// hold makes a pod wait for the play, which may end it as it would have ended.
func (g *grower) hold(pod *flow.Site) {
	if t := pod.Template; t.Ending != flow.Held && t.Ending != flow.Forever {
		if t.Ending != "" {
			g.Exits = append(g.Exits, 1)
		}
		t.Ending = flow.Held
	}
}

// crowd makes sure that something runs side by side in a template, and may hold it to show how many do.
func (g *grower) crowd(site *flow.Site) {
	if g.oneIn(2) {
		return
	}
	call := g.appendTo(site.Template, true)
	if g.oneIn(2) {
		call.WithSequence = &flow.Sequence{Count: oneOf(g, "2", "3")}
	}
	if g.oneIn(2) {
		call.Template.Ending = flow.Held
	}
}

func (g *grower) limit() {
	site := g.site(nests)
	if site == nil {
		return
	}
	switch g.crowd(site); g.random.IntN(4) {
	case 0:
		g.Settings.Parallelism = oneOf(g, 1, 1, 2)
	case 1:
		site.Template.FailFast, site.Template.Parallelism = true, oneOf(g, 0, 1, 1)
		if pod := g.podIn(site.Call); pod != nil {
			g.spoilPod(pod)
		}
	default:
		site.Template.Parallelism = oneOf(g, 1, 1, 2)
	}
}

// lock has a template or the workflow take locks, and mostly gives it a rival.
func (g *grower) lock() {
	site, locks := g.site(anywhere), &flow.Synchronization{}
	switch g.random.IntN(6) {
	case 0, 1:
		locks.Semaphores = []*flow.Semaphore{{ConfigMapKeyRef: flow.Key{Name: flow.ConfigMap, Key: oneOf(g, "one", "one", "two", "two", "gone")}}}
	case 2:
		locks.Mutexes = []*flow.Mutex{{Name: oneOf(g, "other", "third")}, {Name: "lock"}}
	default:
		locks.Mutexes = []*flow.Mutex{{Name: "lock"}}
	}
	if g.oneIn(5) {
		g.Settings.Synchronization = locks
	} else {
		site.Template.Synchronization = locks
	}
	switch pod := g.podIn(site.Call); {
	case pod != nil && g.oneIn(3):
		g.hold(pod)
		g.Actions = append(g.Actions, &flow.Action{Name: flow.Submit})
		if g.oneIn(2) {
			g.Actions = append(g.Actions, &flow.Action{Name: oneOf(g, flow.Stop, flow.Terminate), OnLatest: g.oneIn(2)})
		}
	case !site.IsStep():
	case g.oneIn(2) && !site.Loops():
		if site.WithSequence = (&flow.Sequence{Count: "2"}); pod != nil && g.oneIn(2) {
			g.hold(pod)
		}
	default:
		rival := g.appendTo(site.Parent.Template, g.oneIn(2))
		rival.Template.Synchronization = oneOf(g, flow.Clone(locks), &flow.Synchronization{Mutexes: []*flow.Mutex{{Name: "lock"}}})
	}
}

func (g *grower) setDeadline() {
	site := g.site(anywhere)
	pod := g.podIn(site.Call)
	if pod == nil {
		return
	}
	runsOut := !g.oneIn(4)
	seconds, length := never, neverText
	if runsOut {
		seconds, length = soon, soonText
		if g.hold(pod); g.oneIn(8) {
			pod.Template.NodeSelector = map[string]string{replay.NowhereLabel: "true"}
		}
	}
	switch g.random.IntN(7) {
	case 0, 1:
		g.Settings.ActiveDeadlineSeconds = seconds
	case 2:
		pod.Template.ActiveDeadlineSeconds = number(seconds)
	case 3:
		pod.Template.Timeout = length
	case 4:
		g.Settings.TemplateDefaults = &flow.Options{Timeout: length}
	case 5:
		site.Template.RetryStrategy = &flow.RetryStrategy{Limit: number(1), Backoff: &flow.Backoff{Duration: "1s", MaxDuration: length}}
		pod.Template.Ending = oneOf(g, pod.Template.Ending, "test {{retries}} = 0 && exit 1; "+flow.Held)
	default:
		// Of two limits, the nearer counts.
		pod.Template.ActiveDeadlineSeconds = number(never)
		if g.oneIn(2) {
			pod.Template.Timeout = length
		} else {
			g.Settings.ActiveDeadlineSeconds = seconds
		}
	}
}

// cleanUp has the engine delete the finished workflow, or its pods.
func (g *grower) cleanUp() {
	seconds := func() *int { return oneOf(g, nil, nil, new(0), new(4), new(never)) }
	if g.oneIn(2) {
		g.Settings.TTLStrategy = &flow.TTLStrategy{SecondsAfterCompletion: seconds(), SecondsAfterSuccess: seconds(), SecondsAfterFailure: seconds()}
		return
	}
	g.Settings.PodGC = &flow.PodGC{
		Strategy:            oneOf(g, "OnPodCompletion", "OnPodCompletion", "OnPodSuccess", "OnWorkflowCompletion", "OnWorkflowSuccess", ""),
		DeleteDelayDuration: oneOf(g, "0s", "0s", "0s", "3s", neverText),
	}
	if g.oneIn(4) {
		g.Settings.PodGC.LabelSelector = &flow.Selector{MatchLabels: map[string]string{flow.Label: "own"}}
	}
}
