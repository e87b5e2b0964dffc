package site

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// recipe is a scenario for a person with kubectl and the engine's client.
type recipe struct {
	Files []manifestFile
	// Needs are what the cluster must have, and Notes explain the words of the steps.
	Needs, Notes []string
	Steps        []step
	// NeedsHarness says why the steps cannot be taken by hand, or is "".
	NeedsHarness string
	// Expect is what the scenario expects, as its file says it.
	Expect string
}

// manifestFile holds objects that are created together.
type manifestFile struct{ Name, Text string }

// step is an instruction, with code between backticks, and the command that follows it if there is one.
type step struct{ Text, Command string }

// cook writes the recipe of a scenario.
type cook struct {
	recipe
	scenario *scenario.Scenario
	// target may be nil.
	target *target.Target
	// names are those of the Workflows that the files hold, and later the files of those that a step submits, by alias.
	names, later map[string]string
}

// newRecipe names the files and the first Workflow after stem.
func newRecipe(s *scenario.Scenario, stem string, t *target.Target) recipe {
	c := &cook{scenario: s, target: t, names: map[string]string{}, later: map[string]string{}}
	if err := c.writeFiles(stem); err != nil {
		return recipe{NeedsHarness: "Its manifests cannot be written out."}
	}
	c.listNeeds()
	if s.Go != nil {
		c.NeedsHarness = "Its steps are written in Go, in `" + s.Go.File + "`."
		return c.recipe
	}
	if len(c.Files) > len(c.later) {
		c.add("Create the manifests.", "kubectl", "create", "-n", namespace, "-f", c.Files[0].Name)
	}
	for _, alias := range s.StartedAliases() {
		c.note("The engine starts a Workflow that the steps call `$%s`. Set `%s` to its name.", alias, variableOf(alias))
	}
	for _, each := range s.Steps {
		c.take(each)
	}
	for _, bound := range s.Premise {
		c.note("It shows only if `%s`.", bound)
	}
	if slices.Contains(s.Aliases(), history.MainWorkflow) {
		c.add("Give it time to end, and look at the result.", "kubectl", "get", "-n", namespace, c.workflow(history.MainWorkflow), "-o", "yaml")
	}
	return c.recipe
}

// writeFiles keeps the text of the scenario's manifests. It gives the Workflows names, by which the steps' commands find them.
func (c *cook) writeFiles(stem string) error {
	documents, err := format.Parse(c.scenario.ID, c.scenario.Source)
	if err != nil || len(documents) == 0 {
		return fmt.Errorf("no documents: %w", err)
	}
	if expect := documents[0].At("expect"); !expect.IsEmpty() {
		text, _ := format.Write(expect.Editable()) // The page does without it.
		c.Expect = string(text)
	}
	for _, each := range c.scenario.Steps {
		if each.Submit != nil && c.scenario.Go == nil {
			c.later[each.Submit.Alias()] = stem + "." + each.Submit.Alias() + ".yaml"
		}
	}
	// Pod names add a template's name and a hash, and must still fit in 63 characters.
	prefix := strings.Trim(fmt.Sprintf("%.30s", strings.ReplaceAll(stem, "_", "-")), "-")
	var atStart, runners []format.Document
	for i, manifest := range c.scenario.Manifests {
		document, err := format.From(manifest.Object)
		if err != nil {
			return err
		} else if len(documents) == len(c.scenario.Manifests)+1 {
			document = documents[i+1].Editable()
		}
		document.Fill(strings.NewReplacer("-"+scenario.TokenPlaceholder, "", scenario.TokenPlaceholder, "demo").Replace)
		metadata := document.Ensure("metadata", format.NewMapping())
		if metadata.Remove("generateName", "namespace"); manifest.Alias != "" {
			c.names[manifest.Alias] = strings.TrimSuffix(prefix+"-"+manifest.Alias, "-"+history.MainWorkflow)
			metadata.Set("name", format.NewText(c.names[manifest.Alias]))
		}
		switch document.MoveToFront("apiVersion", "kind", "metadata"); {
		case c.later[manifest.Alias] != "":
			err = c.addFile(c.later[manifest.Alias], document)
		case manifest.Alias != "", manifest.GetKind() == history.KindCronWorkflow:
			// What runs comes after what it uses.
			runners = append(runners, document)
		default:
			atStart = append(atStart, document)
		}
		if err != nil {
			return err
		}
	}
	if atStart = append(atStart, runners...); len(atStart) == 0 {
		return nil
	}
	later := c.Files
	c.Files = nil
	err = c.addFile(stem+".yaml", atStart...)
	c.Files = append(c.Files, later...)
	return err
}

func (c *cook) addFile(name string, documents ...format.Document) error {
	text, err := format.Write(documents...)
	c.Files = append(c.Files, manifestFile{name, string(text)})
	return err
}

func (c *cook) listNeeds() {
	s := c.scenario
	need := func(isNeeded bool, text string) {
		if isNeeded {
			c.Needs = append(c.Needs, text)
		}
	}
	has := func(text string) bool {
		return slices.ContainsFunc(c.Files, func(file manifestFile) bool { return strings.Contains(file.Text, text) })
	}
	need(true, "An empty namespace whose default service account may run workflows. Set `NAMESPACE` to its name.")
	need(s.NeedsRepository(), "A default artifact repository.")
	need(has("${s3."), "An S3 bucket, in place of the `${s3.…}` variables. The Secret `"+scenario.StoreSecret+"` has its `accessKey` and `secretKey`.")
	need(has(scenario.HTTPURL), "An HTTP server, in place of `"+scenario.HTTPURL+"`.")
	need(has(replay.NowhereLabel), "No node with the label `"+replay.NowhereLabel+"`.")
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		need(true, fmt.Sprintf("A controller whose setting `%s` is `%s`.", name, s.Settings[name]))
	}
	if s.Store != nil {
		if store, err := format.From(s.Store); err == nil {
			text, _ := format.Write(store) // What was decoded encodes.
			c.Steps = append(c.Steps, step{"Have the bucket hold these `objects`, and the server give these `answers`.", strings.TrimSpace(string(text))})
		}
	}
	if len(s.Stubs) > 0 {
		c.NeedsHarness = "It has stubs, which only the simulated cluster honours."
	}
}

func (c *cook) note(layout string, values ...any) {
	if text := fmt.Sprintf(layout, values...); !slices.Contains(c.Notes, text) {
		c.Notes = append(c.Notes, text)
	}
}
