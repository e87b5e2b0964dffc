package generate

import "github.com/wfconform/wfconform/internal/explore/flow"

// interrupt has a user or a fault strike while the workflow waits for a held pod, a backoff or a suspension.
func (g *grower) interrupt() {
	site := g.site(func(s *flow.Site) bool { return isPod(s) || s.Template.Kind == flow.Suspend })
	if site == nil {
		return
	}
	action := &flow.Action{Name: oneOf(g, flow.Stop, flow.Stop, flow.Stop, flow.Terminate, flow.Terminate, flow.Pause, flow.Pause)}
	switch t := site.Template; {
	case t.Kind == flow.Suspend:
		if t.Duration = ""; site.IsStep() && g.oneIn(2) {
			action.Name, action.Selector = oneOf(g, flow.Resume, flow.Stop), "displayName="+site.Name
		}
	case action.Name != flow.Pause && g.oneIn(6):
		t.Ending, t.RetryStrategy = flow.Fails, &flow.RetryStrategy{Limit: number(1), Backoff: &flow.Backoff{Duration: neverText}}
	case g.oneIn(4):
		g.hold(site)
		action.Name, action.Force = oneOf(g, flow.DeletePod, flow.DeletePod, flow.EvictPod), g.oneIn(4)
	case g.oneIn(8):
		g.hold(site)
		action.Name = oneOf(g, flow.Restart, flow.Restart, flow.Conflict, flow.ExpireWatch)
	default:
		g.hold(site)
	}
	g.Actions = append(g.Actions, action)
	g.reactToEnd(site)
}

// reactToEnd may add something that answers the end of a step: a tolerance, or an exit handler.
func (g *grower) reactToEnd(site *flow.Site) {
	switch g.random.IntN(6) {
	case 0:
		if site.IsStep() {
			site.ContinueOn = &flow.ContinueOn{Failed: true, Error: g.oneIn(2)}
		}
	case 1:
		g.hookAt(g.siteOf(g.Root), oneOf(g, flow.OnExit, flow.Exit))
	}
}

// approve has the user end one of two suspensions that wait side by side.
func (g *grower) approve() {
	if parent := g.site(nests); parent != nil {
		for _, beside := range []bool{false, true} {
			g.focus = g.appendTo(parent.Template, beside)
			g.focus.Template = &flow.Template{Kind: flow.Suspend}
		}
		g.Actions = append(g.Actions, &flow.Action{Name: oneOf(g, flow.Resume, flow.Resume, flow.Stop), Selector: "displayName=" + g.focus.Name})
		g.appendTo(parent.Template, false)
	}
}

// actTooLate has the user ask for what a workflow that has ended does not allow.
func (g *grower) actTooLate() {
	g.Actions = append(g.Actions, &flow.Action{Name: oneOf(g, flow.Stop, flow.Terminate, flow.Pause, flow.Retry), Refused: true})
}

// runAgain has the user retry or resubmit the workflow once it has ended. What failed may succeed the second time.
func (g *grower) runAgain() {
	site := g.site(isPod)
	if site == nil {
		return
	}
	action := &flow.Action{Name: oneOf(g, flow.Retry, flow.Retry, flow.Resubmit)}
	switch g.random.IntN(9) {
	case 0:
		g.spoilPod(site)
	case 1, 2, 3:
		g.mendByParameter(site, action)
	case 4, 5:
		g.hold(site)
		g.Actions = append(g.Actions, &flow.Action{Name: oneOf(g, flow.Stop, flow.Terminate)})
	case 6:
		g.hold(site)
		g.Settings.ActiveDeadlineSeconds = soon
	default:
		site.Template.Ending, g.Exits = flow.Held, append(g.Exits, 1)
	}
	if step := g.site((*flow.Site).IsStep); action.Name == flow.Resubmit {
		action.Force = !g.oneIn(3)
	} else if step != nil && g.oneIn(4) {
		action.Force, action.Selector = true, "displayName="+step.Name
	}
	if g.Actions = append(g.Actions, action); action.Name == flow.Retry && site.Template.Ending == flow.Held && g.oneIn(2) {
		// The second run ends before the first one's TTL would have run out, or after.
		if g.Settings.TTLStrategy = (&flow.TTLStrategy{SecondsAfterCompletion: new(soon)}); g.oneIn(2) {
			g.Actions = append(g.Actions, &flow.Action{Name: flow.Linger})
		}
	}
	g.reactToEnd(site)
}

// mendByParameter has a pod fail until the action changes a parameter. It may change the items of a loop too.
func (g *grower) mendByParameter(site *flow.Site, action *flow.Action) {
	if flow.Named(g.Root.Arguments, "mended") == nil {
		g.Root.Arguments = append(g.Root.Arguments, &flow.Parameter{Name: "mended", Value: new("false")})
	}
	site.Template.Ending, action.Parameters = "{{workflow.parameters.mended}}", map[string]string{"mended": "true"}
	if site.IsStep() && !site.Loops() && g.oneIn(3) {
		site.WithParam = "{{" + g.globalVariable(site, list) + "}}"
	}
	if flow.Named(g.Root.Arguments, "items") != nil {
		action.Parameters["items"] = g.literal(list)
	}
}
