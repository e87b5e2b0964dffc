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
	if g.oneIn(3) {
		return
	}
	call := g.appendTo(site.Template, true)
	if g.oneIn(2) {
		call.WithSequence = &flow.Sequence{Count: oneOf(g, "2", "3")}
	}
	if g.oneIn(2) {
		call.Template.Ending = flow.Held
	}
	if g.oneIn(3) {
		g.wrap(g.siteOf(call))
	}
}

func (g *grower) limit() {
	site := g.site(nests)
	if site == nil {
		return
	}
	if site.IsStep() && !site.Loops() && g.oneIn(2) {
		// Each call of a template has the limit to itself.
		site.WithSequence, site.Template.Parallelism = &flow.Sequence{Count: "2"}, 1
		if pod := g.podIn(site.Call); pod != nil {
			g.hold(pod)
		}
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

func (g *grower) setDeadline() {
	site := g.site(anywhere)
	pod := g.podIn(site.Call)
	if pod == nil {
		return
	}
	seconds, length := never, neverText
	if !g.oneIn(4) {
		seconds, length = soon, soonText
		if g.hold(pod); g.oneIn(4) {
			pod.Template.NodeSelector = map[string]string{replay.NowhereLabel: "true"}
		}
	}
	switch lot := g.random.IntN(7); {
	case pod.Template.NodeSelector != nil && lot < 2:
		pod.Template.PendingTimeout = length
	case lot == 2:
		g.Settings.TemplateDefaults = &flow.Options{Timeout: length}
	case lot == 1:
		site.Template.RetryStrategy = &flow.RetryStrategy{Limit: number(1), Backoff: &flow.Backoff{Duration: "1s", MaxDuration: length}}
		if g.oneIn(2) {
			pod.Template.Ending = "test {{retries}} = 0 && exit 1; " + flow.Held
		} else if pod.Template.Ending == flow.Held {
			// The first attempt is not cut short, and what follows it must not race the limit.
			g.Actions = append(g.Actions, &flow.Action{Name: flow.Linger})
		}
	default:
		// Of two limits, the nearer counts.
		if g.oneIn(2) {
			g.limitTime(pod.Template, never, neverText)
		}
		g.limitTime(pod.Template, seconds, length)
	}
}

func (g *grower) limitTime(pod *flow.Template, seconds int, length string) {
	switch g.random.IntN(4) {
	case 0:
		pod.ActiveDeadlineSeconds = number(seconds)
	case 1:
		pod.Timeout = length
	default:
		g.Settings.ActiveDeadlineSeconds = seconds
	}
}

// wait adds suspensions that end by themselves, one after the other.
func (g *grower) wait() {
	if parent := g.site(nests); parent != nil {
		for range oneOf(g, 1, 2, 2) {
			g.focus = g.appendTo(parent.Template, false)
			g.focus.Template = &flow.Template{Kind: flow.Suspend, Duration: oneOf(g, "3s", "4")}
		}
	}
}

// cleanUp has the engine delete the finished workflow, or its pods. Both depend on what failed, and on when it all ended.
func (g *grower) cleanUp() {
	oneOf(g, (*grower).expire, (*grower).collect)(g)
	switch pod := g.site(isPod); {
	case pod == nil:
	case pod.IsStep() && g.oneIn(2):
		g.appendTo(pod.Parent.Template, false).Template = oneOf(g, &flow.Template{Ending: flow.Held}, &flow.Template{Kind: flow.Suspend, Duration: "4"})
	case !g.oneIn(3):
		g.spoilPod(pod)
	}
}

func (g *grower) expire() {
	seconds := func() *int { return oneOf(g, nil, nil, new(0), new(4), new(never)) }
	g.Settings.TTLStrategy = &flow.TTLStrategy{SecondsAfterCompletion: seconds(), SecondsAfterSuccess: seconds(), SecondsAfterFailure: seconds()}
}

func (g *grower) collect() {
	g.Settings.PodGC = &flow.PodGC{
		Strategy:            oneOf(g, "OnPodCompletion", "OnPodSuccess", "OnPodSuccess", "OnWorkflowCompletion", "OnWorkflowCompletion", "OnWorkflowSuccess", ""),
		DeleteDelayDuration: oneOf(g, "0s", "0s", "0s", "3s", neverText),
	}
	if g.oneIn(4) {
		g.Settings.PodGC.LabelSelector = &flow.Selector{MatchLabels: map[string]string{flow.Label: "own"}}
	}
}
