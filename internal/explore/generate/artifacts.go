package generate

import (
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// sharedFolder is where in S3 the outputs go that name their keys.
const sharedFolder = "made"

func (g *grower) useFiles() {
	if g.oneIn(6) {
		g.archiveLogs()
	} else {
		g.passFile()
	}
}

// passFile hands an artifact to a call, mostly from an earlier step, and has a pod report what it finds there.
func (g *grower) passFile() {
	site := g.site(func(s *flow.Site) bool {
		return s.Name != flow.OnExit && (s.Call != g.Root || !nests(s)) && holdsFiles(s)
	})
	if site == nil {
		return
	}
	if site.Subject == nil && g.oneIn(5) {
		site = g.exitHookOf(site)
	} else if site.IsStep() && len(site.Parent.Template.Earlier(site.Call)) == 0 && !g.oneIn(4) {
		site = g.siteOf(g.appendTo(site.Parent.Template, false))
	}
	for range oneOf(g, 1, 1, 1, 2) {
		g.handFile(site, g.fileAt(site))
	}
	switch g.random.IntN(10) {
	case 0:
		if g.Outage = oneOf(g, history.StorePut, history.StoreGet); g.oneIn(2) {
			g.strategyFor(g.site(anywhere)).RetryPolicy = oneOf(g, "", "OnError", "Always")
		}
	case 1, 2:
		g.mendAndRunAgain(site)
	}
}

func (g *grower) exitHookOf(subject *flow.Site) *flow.Site {
	if !slices.ContainsFunc(subject.Hooks, func(hook *flow.Call) bool { return hook.Name == flow.Exit }) {
		subject.Hooks = append(subject.Hooks, &flow.Call{Name: flow.Exit, Template: &flow.Template{}})
	}
	return g.siteOf(subject.Hooks[slices.IndexFunc(subject.Hooks, func(hook *flow.Call) bool { return hook.Name == flow.Exit })])
}

// mendAndRunAgain has a pod fail at first, so that what came before it is kept for a second run.
func (g *grower) mendAndRunAgain(site *flow.Site) {
	if pod := g.podIn(site.Call); pod != nil {
		action := oneOf(g, &flow.Action{Name: flow.Retry}, &flow.Action{Name: flow.Resubmit, Force: true})
		g.mendByParameter(pod, action)
		g.Actions = append(g.Actions, action)
	}
}

func holdsFiles(s *flow.Site) bool { return isPod(s) || nests(s) }

// handFile adds an input to a call's template, and passes it on until a pod reads it.
func (g *grower) handFile(site *flow.Site, source *flow.Artifact) {
	t := site.Template
	if !holdsFiles(site) {
		return
	}
	source.Name = "f" + flow.Letters(len(t.Takes))
	input := &flow.Artifact{Passing: flow.Passing{Name: source.Name, Optional: source.Optional && !g.oneIn(4)}}
	if source.From == "" && g.oneIn(2) {
		input = source
	} else if !input.Optional || !g.oneIn(5) {
		if site.Files = slices.Insert(site.Files, 0, source); g.oneIn(6) {
			input.Text = new("own")
		}
	}
	if t.Takes = append(t.Takes, input); t.IsPod() {
		input.Path = flow.InputPath + flow.Letters(len(t.Takes)-1)
		g.report(t)
	} else {
		g.handFile(g.siteOf(oneOf(g, t.Calls...)), &flow.Artifact{Passing: flow.Passing{From: "{{inputs.artifacts." + input.Name + "}}", Optional: input.Optional}})
	}
}

func (g *grower) report(pod *flow.Template) {
	if flow.Named(pod.Outputs, "seen") == nil {
		pod.Outputs = append(pod.Outputs, &flow.Parameter{Name: "seen", ValueFrom: &flow.ValueFrom{Path: flow.SeenFile}})
	}
}

// fileAt makes an artifact exist where a call is written, and returns an argument that names it.
func (g *grower) fileAt(site *flow.Site) *flow.Artifact {
	source := &flow.Artifact{Passing: flow.Passing{Optional: g.oneIn(4)}}
	producers := g.producers(site)
	if len(producers) == 0 || g.oneIn(8) {
		return g.fromOutside(site, source)
	}
	producer := g.siteOf(oneOf(g, producers...))
	if isPod(producer) && producer.Template.Gives == nil && g.oneIn(5) {
		g.wrap(producer)
	}
	output := g.fileOf(producer)
	switch {
	case output == nil:
		return g.fromOutside(site, source)
	case producer.Loops() && isPod(producer):
		// The outputs of a loop are gathered in a folder.
		output.Key, output.Archive = sharedFolder+"/{{"+g.give(producer, "{{item}}")+"}}", &flow.Archive{None: &struct{}{}}
		source.Key = sharedFolder
	case g.oneIn(5):
		// Of several that export it, the last counts.
		for _, each := range producers {
			if exported := g.fileOf(g.siteOf(each)); exported != nil {
				exported.GlobalName, source.From = "g", "{{workflow.outputs.artifacts.g}}"
			}
		}
	default:
		source.From = "{{steps." + producer.Name + ".outputs.artifacts." + output.Name + "}}"
	}
	if output.Path != "" && source.From != "" && g.oneIn(6) {
		output.Path, output.Archive, source.SubPath = flow.OutputFolder, &flow.Archive{None: &struct{}{}}, oneOf(g, "a", "a", "sub/b", "sub", "gone")
	}
	g.runIntoEdge(producer, word)
	return source
}

func (g *grower) fromOutside(site *flow.Site, source *flow.Artifact) *flow.Artifact {
	switch pod := g.podIn(g.Root); {
	case site.Subject != nil && site.Parent == nil && pod != nil && !g.oneIn(4):
		g.fileOf(pod).GlobalName, source.From = "g", "{{workflow.outputs.artifacts.g}}"
	case g.oneIn(3):
		source.Text = new(oneOf(g, g.literal(text), "{{"+g.globalVariable(site, text)+"}}"))
	case g.oneIn(4):
		source.Download = oneOf(g, flow.FilePath, flow.FilePath, "/gone")
	default:
		source.Key = oneOf(g, flow.StoredFile, flow.StoredFolder, flow.StoredArchive, "gone")
	}
	return source
}

// fileOf gives a template an output artifact, unless it has one. It returns nil if it can have none.
func (g *grower) fileOf(site *flow.Site) *flow.Artifact {
	t := site.Template
	if len(t.Gives) > 0 {
		return t.Gives[0]
	}
	output := &flow.Artifact{Passing: flow.Passing{Name: "file", Optional: g.oneIn(6)}}
	switch {
	case t.IsPod():
		output.Path = oneOf(g, flow.OutputFile, flow.OutputFile, flow.OutputFile, flow.OutputFolder, flow.OutputFolder, flow.MissingFile)
		if output.Path == flow.MissingFile {
			output.Optional = g.oneIn(2)
		}
		output.Archive = oneOf(g, nil, nil, nil, &flow.Archive{None: &struct{}{}}, &flow.Archive{None: &struct{}{}}, &flow.Archive{Tar: &struct{}{}}, &flow.Archive{Zip: &struct{}{}})
		output.Key = oneOf(g, "", "", "", sharedFolder+"/a")
		g.setValue(site, word)
	case t.Nests():
		producer := g.siteOf(oneOf(g, t.Calls...))
		inner := g.fileOf(producer)
		if inner == nil {
			return nil
		}
		variable := "steps." + producer.Name + ".outputs.artifacts." + inner.Name
		if output.From = "{{" + variable + "}}"; g.oneIn(3) {
			output.From, output.FromExpression = "", g.inExpression(variable)
		}
		g.runIntoEdge(producer, word)
	default:
		return nil
	}
	t.Gives = append(t.Gives, output)
	return output
}

// archiveLogs saves what pods print.
func (g *grower) archiveLogs() {
	if site := g.site(isPod); site != nil {
		site.Template.Prints = true
		if g.setValue(site, word); g.oneIn(2) {
			g.Settings.ArchiveLogs = true
		} else {
			site.Template.ArchiveLocation = &flow.Logs{ArchiveLogs: true}
		}
	}
}

// collectFiles has the engine delete artifacts, and may end the Workflow's life to show whether it does.
func (g *grower) collectFiles() {
	site := g.site(isPod)
	if site == nil {
		return
	}
	output, strategy := g.fileOf(site), func() *flow.Collection {
		return &flow.Collection{Strategy: oneOf(g, "OnWorkflowCompletion", "OnWorkflowCompletion", "OnWorkflowDeletion")}
	}
	if g.Settings.ArtifactGC = oneOf(g, nil, strategy(), strategy()); g.Settings.ArtifactGC == nil || g.oneIn(4) {
		output.ArtifactGC = oneOf(g, strategy(), strategy(), &flow.Collection{Strategy: "Never"})
	}
	switch g.random.IntN(8) {
	case 0, 1:
		g.passFile()
	case 2:
		g.mendAndRunAgain(g.site(anywhere))
	case 3:
		g.moveTemplate()
	default:
		g.runIntoEdge(site, word)
	}
	g.mayDelete()
}

// mayDelete may have the finished Workflow deleted, by its TTL or by its user.
func (g *grower) mayDelete() {
	switch g.random.IntN(5) {
	case 0:
		g.Settings.TTLStrategy = &flow.TTLStrategy{SecondsAfterCompletion: new(oneOf(g, 0, 2))}
	case 1:
		g.Deletes = true
	}
}
