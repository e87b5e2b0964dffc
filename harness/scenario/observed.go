package scenario

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario/claim"
)

// cacheField is the end of the path at which a template names the ConfigMap that the engine makes for it.
const cacheField = ".memoize.cache.configMap.name"

// Observed lists the kinds, beyond Workflows and Pods, without whose history the scenario cannot be played or cleaned up.
func (s *Scenario) Observed() (kinds []schema.GroupKind) {
	add := func(more ...schema.GroupKind) {
		for _, kind := range more {
			if kind.Kind != history.KindWorkflow && kind.Kind != history.KindPod && !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	if s.Go != nil {
		for _, kind := range s.Go.Observes {
			add(schema.ParseGroupKind(kind))
		}
	}
	for _, text := range s.Observes {
		if kind, err := claim.FindKind(text); err == nil {
			add(kind.GroupKind())
		}
	}
	for _, c := range s.claims() {
		add(c.Kinds()...)
	}
	for _, manifest := range s.Manifests {
		if manifest.IsCron() {
			add(manifest.GroupVersionKind().GroupKind())
		}
		visit(manifest.Object, "", func(path string, _ map[string]any, _ string) {
			if strings.HasSuffix(path, cacheField) {
				add(schema.GroupKind{Kind: "ConfigMap"})
			}
		})
	}
	slices.SortFunc(kinds, func(a, b schema.GroupKind) int { return strings.Compare(a.String(), b.String()) })
	return kinds
}

func (s *Scenario) claims() (claims []claim.Claim) {
	for _, step := range s.Steps {
		if step.Await != nil && step.Await.Holds != nil {
			claims = append(claims, *step.Await.Holds)
		}
	}
	all := append(slices.Collect(maps.Values(s.Expect.Workflows)), s.Expect.Expected)
	for _, snapshot := range s.Expect.At {
		all = append(all, snapshot.Expected)
	}
	for _, expected := range all {
		claims = slices.Concat(claims, expected.Holds, expected.Advisory, slices.Collect(maps.Values(expected.Either)))
	}
	return claims
}

func (c *checker) checkObserves(list format.Document) {
	for i, text := range c.Observes {
		if _, err := claim.FindKind(text); err != nil {
			c.fail(list.Item(i), "%v", err)
		}
	}
}

// checkObjectName refuses a name of which no manifest has a trace. Such an object would always be absent.
func (l linter) checkObjectName(name string, at format.Position) {
	words := name
	if rest, hasAlias := strings.CutPrefix(name, "$"); hasAlias {
		aliases := l.Aliases()
		slices.SortFunc(aliases, func(a, b string) int { return len(b) - len(a) })
		i := slices.IndexFunc(aliases, func(alias string) bool { return rest == alias || strings.HasPrefix(rest, alias+"-") })
		if i < 0 {
			l.unknown(name, format.Problem{Position: at, Message: fmt.Sprintf("the name %q starts with no Workflow's alias", name)})
			return
		}
		words = strings.TrimPrefix(rest[len(aliases[i]):], "-")
	}
	if !slices.ContainsFunc(l.Manifests, func(manifest Manifest) bool {
		text, _ := json.Marshal(manifest.Object)
		return strings.Contains(string(text), words)
	}) {
		l.unknown(name, format.Problem{Position: at, Message: fmt.Sprintf("unknown object %q: no manifest mentions %q", name, words)})
	}
}
