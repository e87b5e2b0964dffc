package generate

import (
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

// These growths keep something from one step, or one workflow, for the next.

// memoize gives a template a cache, and mostly a second call to serve from it.
func (g *grower) memoize() {
	site := g.site(func(s *flow.Site) bool { return s.Template.Memoize == nil })
	if site == nil {
		return
	}
	key := "k" + flow.Letters(strings.Count(flow.Text(g.Case), `"memoize"`))
	if g.oneIn(3) && site.Name != flow.OnExit {
		key += "-{{" + g.variableWithin(site, word) + "}}"
	}
	site.Template.Memoize = flow.NewMemoize(key, oneOf(g, "", "1h", "1h"))
	if g.oneIn(2) {
		g.outputOf(site, word)
	}
	switch lot := g.random.IntN(8); {
	case lot < 3 && site.IsStep():
		again := g.repeat(site, false)
		if g.focus = again; g.oneIn(2) {
			reader := g.siteOf(g.appendTo(site.Parent.Template, false))
			g.give(reader, g.tag(g.productOf(g.siteOf(again), text), text))
		}
		site.Template = again.Template // So the two grow alike.
	case lot < 5 && site.IsStep() && !site.Loops():
		site.WithSequence, site.Parent.Template.Parallelism = &flow.Sequence{Count: "2"}, 1
	case lot < 7:
		g.Actions = append(g.Actions, &flow.Action{Name: flow.Resubmit})
	default:
		g.runAgain()
	}
}

// shareVolume has pods append to a file on a claim, and report what was in it.
func (g *grower) shareVolume() {
	g.Settings.VolumeClaimTemplates = flow.Claims()
	g.Settings.VolumeClaimGC = oneOf(g, nil, nil, &flow.Collection{Strategy: "OnWorkflowCompletion"}, &flow.Collection{Strategy: "OnWorkflowSuccess"})
	for range 1 + g.random.IntN(2) {
		if site := g.site(isPod); site != nil {
			site.Template.Mounts = true
			g.setValue(site, word)
			g.report(site.Template)
		}
	}
	oneOf(g, (*grower).spoil, (*grower).runAgain, (*grower).hook, (*grower).mayDelete)(g)
}

func (g *grower) guardPods() { g.Settings.PodDisruptionBudget = flow.Budget() }

// schedule has a CronWorkflow start the workflow, and mostly tick again while that runs, or after its end.
func (g *grower) schedule() {
	limit := func() *int { return oneOf(g, nil, nil, nil, new(0), new(1)) }
	g.Cron = &flow.Cron{ConcurrencyPolicy: oneOf(g, "", flow.Forbid, "Replace"), SuccessfulJobsHistoryLimit: limit(), FailedJobsHistoryLimit: limit()}
	if g.oneIn(3) {
		g.Cron.StopStrategy = &flow.Stopper{Expression: "cronworkflow." + oneOf(g, "succeeded >= 1", "failed >= 1", "succeeded + cronworkflow.failed >= 2")}
	}
	if pod := g.site(isPod); pod != nil && g.oneIn(2) {
		g.hold(pod)
		g.Actions = append(g.Actions, &flow.Action{Name: flow.Tick})
	} else if pod != nil && g.oneIn(3) {
		g.spoilPod(pod)
	}
	for range oneOf(g, 0, 0, 1, 1, 2) {
		g.Actions = append(g.Actions, &flow.Action{Name: flow.Tick, Force: true})
	}
}
