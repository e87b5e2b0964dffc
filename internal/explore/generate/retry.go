package generate

import "github.com/wfconform/wfconform/internal/explore/flow"

// retry gives a template or the whole workflow a retry strategy, and mostly something to retry.
func (g *grower) retry() {
	site := g.site(anywhere)
	g.strategyFor(site)
	if pod := g.podIn(site.Call); pod != nil && !g.oneIn(5) {
		g.spoilPod(pod)
	}
	if site.Subject == nil && g.oneIn(6) {
		g.hookAt(site, "notify")
	}
}

func (g *grower) strategyFor(site *flow.Site) *flow.RetryStrategy {
	strategy := &flow.RetryStrategy{Limit: number(oneOf(g, 0, 1, 1, 1, 1, 2)), RetryPolicy: oneOf(g, "", "", "", "", "Always", "Always", "OnError", "OnTransientError")}
	switch g.random.IntN(10) {
	case 0:
		g.Settings.RetryStrategy = strategy
	case 1:
		g.Settings.TemplateDefaults = &flow.Options{RetryStrategy: strategy}
	case 2:
		strategy.Limit = quoted(g.tag(g.variableWithin(site, count), count))
		fallthrough
	default:
		site.Template.RetryStrategy = strategy
	}
	return strategy
}

// retryIf has an expression decide, after an attempt that fails, errs or is lost.
func (g *grower) retryIf() {
	site := g.site(anywhere)
	strategy := g.strategyFor(site)
	strategy.Expression = oneOf(g, "lastRetry.exitCode == '1'", "lastRetry.exitCode != '0'", "asInt(lastRetry.exitCode) != 1", "asInt(lastRetry.exitCode) < 0",
		"lastRetry.status == 'Error'", "lastRetry.status == 'Failed'", "asInt(retries) < 1", "lastRetry.message != ''", "asInt(lastRetry.duration) < 600", "false")
	switch pod := g.podIn(site.Call); {
	case pod == nil:
	case g.oneIn(4):
		g.hold(pod)
		g.Actions = append(g.Actions, &flow.Action{Name: flow.DeletePod, Force: g.oneIn(2)})
	default:
		g.spoilPod(pod)
	}
}

// backOff spaces out attempts that all fail. It takes two waits to show how they grow.
func (g *grower) backOff() {
	site := g.site(anywhere)
	backoff := oneOf(g, &flow.Backoff{Duration: "1"}, &flow.Backoff{Duration: "3s"}, &flow.Backoff{Duration: "2s", Factor: 4}, &flow.Backoff{Factor: 2},
		&flow.Backoff{Duration: "2s", Factor: 900, Cap: "3s"}, &flow.Backoff{Duration: "10m", MaxDuration: "5m"}, &flow.Backoff{Duration: "1s", MaxDuration: "10m"})
	strategy := g.strategyFor(site)
	if strategy.Backoff = backoff; backoff.Factor > 0 {
		strategy.Limit = number(2)
	}
	if pod := g.podIn(site.Call); pod != nil {
		pod.Template.Ending = oneOf(g, flow.Fails, flow.FailsLate)
	}
}

// succeedsAgain has a pod fail its first attempt only.
func succeedsAgain(t *flow.Template) {
	if t.Ending = "test {{retries}} -gt 0"; t.RetryStrategy == nil {
		t.RetryStrategy = &flow.RetryStrategy{Limit: number(1)}
	}
}
