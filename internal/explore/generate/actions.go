package generate

import "github.com/wfconform/wfconform/internal/explore/flow"

// interrupt has a user or a fault strike while the workflow waits for a held pod, a backoff or a suspension.
func (g *grower) interrupt() {
	site := g.site(func(s *flow.Site) bool { return !nests(s) })
	action := &flow.Action{Name: oneOf(g, flow.Stop, flow.Stop, flow.Stop, flow.Terminate, flow.Terminate, flow.Pause, flow.Pause)}
	switch t := site.Template; {
	case t.Kind == flow.Suspend:
		if t.Duration = ""; site.IsStep() && g.oneIn(2) {
			action.Name, action.Selector = oneOf(g, flow.Resume, flow.Stop), "displayName="+site.Name
		}
	case t.RetryStrategy != nil && action.Name != flow.Pause && g.oneIn(3):
		t.Ending, t.RetryStrategy.Backoff = flow.Fails, &flow.Backoff{Duration: neverText}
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
}

// runAgain has the user retry or resubmit the workflow once it has ended. What failed may succeed the second time.
func (g *grower) runAgain() {
	site := g.site(isPod)
	if site == nil {
		return
	}
	action := &flow.Action{Name: oneOf(g, flow.Retry, flow.Retry, flow.Resubmit)}
	switch g.random.IntN(4) {
	case 0:
		g.spoilPod(site)
	case 1:
		if flow.Named(g.Root.Arguments, "mended") == nil {
			g.Root.Arguments = append(g.Root.Arguments, &flow.Parameter{Name: "mended", Value: new("false")})
		}
		site.Template.Ending, action.Parameters = "{{workflow.parameters.mended}}", map[string]string{"mended": "true"}
		if flow.Named(g.Root.Arguments, "items") != nil {
			action.Parameters["items"] = g.literal(list)
		}
	default:
		site.Template.Ending, g.Exits = flow.Held, append(g.Exits, 1)
	}
	if step := g.site((*flow.Site).IsStep); action.Name == flow.Resubmit {
		action.Force = !g.oneIn(3)
	} else if step != nil && g.oneIn(4) {
		action.Force, action.Selector = true, "displayName="+step.Name
	}
	g.Actions = append(g.Actions, action)
}
