package target

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target/lines"
)

func decode(document format.Document) (*Target, error) {
	var problems format.Problems
	if document.APIVersion() != APIVersion {
		problems.At(document.At("apiVersion"), "apiVersion is %q, and this wfconform reads %s", document.APIVersion(), APIVersion)
		return nil, problems
	}
	t := &Target{}
	problems = document.Decode(t)
	if t.ReactionTime < 0 || time.Duration(t.ReactionTime) > time.Hour {
		problems.At(document.At("reactionTime"), "reactionTime must be between 0 and 1h")
	}
	if t.Limits.Parallelism < 0 || t.Limits.Retention != nil && *t.Limits.Retention < 0 {
		problems.At(document.At("limits"), "a limit cannot be negative")
	}
	if _, err := lines.Named(t.Line); t.Line != "" && err != nil {
		problems.At(document.At("line"), "%v", err)
	}
	t.checkImages(document.At("images"), &problems)
	t.checkPublished(document.At("published"), &problems)
	t.Start.checkWhole(document.At("start"), &problems)
	if _, err := labels.Parse(t.ControllerPods.Selector); err != nil {
		problems.At(document.At("controllerPods", "selector"), "that is not a selector of labels, such as app=controller: %v", err)
	}
	t.Overlay.retype(document.At("overlay"))
	t.checkKnownFailures(document.At("knownFailures"), &problems)
	t.checkActions(document.At("actions"), &problems)
	return t, problems.Err()
}

// retype reads the untyped parts again, as the fields of a manifest that they become.
// Decode has reported either if it is not a mapping.
func (o *Overlay) retype(document format.Document) {
	o.Spec, _ = schema.Named("Spec").Value(document.At("spec")).(map[string]any)
	o.Container, _ = schema.Named("core.v1.Container").Value(document.At("container")).(map[string]any)
}

func (t *Target) checkActions(actions format.Document, problems *format.Problems) {
	verbs := scenario.VerbOptions()
	for verb, action := range t.Actions {
		options, isVerb := verbs[verb]
		if !isVerb {
			problems.At(actions.At(verb), "unknown action %q%s", verb, format.Suggest(verb, slices.Collect(maps.Keys(verbs))))
			continue
		}
		for option := range action.Options {
			if !slices.Contains(options, option) {
				problems.At(actions.At(verb, "options", option), "%s has no option %q%s", verb, option, format.Suggest(option, options))
			}
		}
	}
}
