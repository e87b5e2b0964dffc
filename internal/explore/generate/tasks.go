package generate

import "github.com/wfconform/wfconform/internal/explore/flow"

// becomeTask puts a template of another kind in the place of a pod that gives nothing, or adds one. A later step may read what it gives.
func (g *grower) becomeTask(kind flow.Kind, fill func(*flow.Site)) {
	site := g.site(func(s *flow.Site) bool {
		t := s.Template
		return isPod(s) && t.Outputs == nil && t.Takes == nil && t.Gives == nil && !t.Prints && !t.Daemon && t.Ending != flow.Held
	})
	if site == nil {
		if site = g.site(nests); site == nil {
			return
		}
		site = g.siteOf(g.appendTo(site.Template, g.oneIn(3)))
	}
	old := site.Template
	site.Template = &flow.Template{Kind: kind, Inputs: old.Inputs, Value: old.Value, Options: flow.Options{
		RetryStrategy: old.RetryStrategy, Synchronization: old.Synchronization, Memoize: old.Memoize,
	}}
	if fill(site); site.IsStep() && g.oneIn(2) {
		reader := g.siteOf(g.appendTo(site.Parent.Template, false))
		if kind != flow.Resource && g.oneIn(3) {
			reader.WithParam = "{{" + g.productOf(site, list) + "}}"
		} else {
			g.give(reader, g.tag(g.productOf(site, text), text))
		}
	}
	g.focus = site.Call
}

func (g *grower) sendRequest() {
	g.becomeTask(flow.HTTP, func(site *flow.Site) {
		t := site.Template
		t.Request.Path = oneOf(g, flow.WordPath, flow.WordPath, flow.ListPath, flow.ListPath, flow.FlakyPath, flow.DownPath)
		if g.oneIn(4) {
			t.Request.SuccessCondition = oneOf(g, "response.statusCode == 503", "response.body == '1'", "request.body != 'a'")
		}
		if t.Request.Path == flow.FlakyPath || g.oneIn(6) {
			g.tryAgain(site)
		}
		if g.oneIn(2) {
			g.setValue(site, text)
		}
	})
}

// tryAgain has a step that fails run once more, by a strategy or by hand.
func (g *grower) tryAgain(site *flow.Site) {
	if g.oneIn(3) {
		g.Actions = append(g.Actions, &flow.Action{Name: flow.Retry})
	} else {
		g.strategyFor(site)
	}
}

func (g *grower) listFolder() {
	g.becomeTask(flow.Data, func(site *flow.Site) {
		site.Template.Listing = flow.Listing{
			Folder:     oneOf(g, flow.StoredFolder, flow.StoredFolder, flow.StoredFolder, sharedFolder),
			Expression: oneOf(g, "", "", `filter(data, # endsWith "a")`, `filter(data, # endsWith "z")`, "len(data)", `map(data, {"k": #})`),
		}
		if g.oneIn(6) {
			g.tryAgain(site)
		}
	})
}

// actOnObject makes an object, and may have a later step or the exit handler act on it.
func (g *grower) actOnObject() {
	g.becomeTask(flow.Resource, func(site *flow.Site) {
		t := site.Template
		t.Operation = flow.Operation{Action: oneOf(g, "create", "create", "apply"), SetOwnerReference: g.oneIn(3)}
		g.setValue(site, word)
		switch g.random.IntN(6) {
		case 0:
			t.Operation.SuccessCondition = "kind == ConfigMap"
		case 1:
			t.Operation.FailureCondition = "data.v == a"
			g.tryAgain(site)
		}
		if t.Operation.SetOwnerReference {
			g.mayDelete()
		}
		next := &flow.Template{Kind: flow.Resource, Value: "later", Operation: flow.Operation{Action: oneOf(g, "create", "apply", "get", "patch", "replace", "delete")}}
		switch lot := g.random.IntN(5); {
		case lot == 0 && site.IsStep():
			g.appendTo(site.Parent.Template, false).Template = next
		case lot == 1 && site.Subject == nil && site.Hooks == nil:
			site.Hooks = []*flow.Call{{Name: flow.Exit, Template: next}}
		}
	})
}
