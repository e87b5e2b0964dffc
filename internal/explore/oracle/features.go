package oracle

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

var (
	stepOutputs = regexp.MustCompile(`@[a-z]+('\])?\.outputs`)
	// lastRetryTag is in braces. Every line has these variables in the expression of a retry strategy, which has none.
	lastRetryTag = regexp.MustCompile(`\{\{[^}]*\blastRetry\b`)
)

// features names what a trial uses of the API's optional parts, so that an engine which does not claim one is not blamed for it.
func (t *Trial) features() (names []string) {
	whole := flow.Text(t.Case)
	retriesAll := strings.Contains(flow.Text(&t.Case.Settings)+flow.Text(t.Case.Override), `"retryStrategy"`)
	has := func(field string) bool { return strings.Contains(whole, `"`+field+`":`) }
	for name, isUsed := range map[string]bool{
		"argument-precedence": t.Case.Override != nil && strings.Contains(flow.Text(&t.Case.Root.Arguments)+flow.Text(&t.Case.Override.Arguments), `"configMapKeyRef"`),
		"artifact-gc":         has("artifactGC"),
		"artifacts":           has("takes") || has("gives") || has("archiveLogs") || has("listing") || has("artifactGC"),
		"backoff-cap":         has("cap"),
		"cron":                has("cron"),
		"data-templates":      has("listing"),
		"disruption-budget":   has("podDisruptionBudget"),
		"http-templates":      has("request"),
		"memoization":         has("memoize"),
		"resource-templates":  has("operation"),
		"volume-claims":       has("volumeClaimTemplates") || has("volumeClaimGC"),
		"daemon-retry": slices.ContainsFunc(t.Case.Sites(), func(s *flow.Site) bool {
			return s.Template.Daemon && (retriesAll || s.Template.RetryStrategy != nil)
		}),
		"faults":               len(t.Scenario.Needs()) > 0,
		"last-retry-variables": lastRetryTag.MatchString(whole),
		"pending-timeout":      has("pendingTimeout"),
		"singular-locks":       has("mutex") || has("semaphore"),
		"skipped-outputs": stepOutputs.MatchString(whole) && t.hasNode(func(node *replay.Node) bool {
			return node.Phase == history.Skipped || node.Phase == history.Omitted
		}),
	} {
		if isUsed {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (s Simulation) hasNode(fits func(*replay.Node) bool) bool {
	for _, workflow := range s.State.Workflows {
		for _, node := range workflow.Nodes {
			if fits(node) {
				return true
			}
		}
	}
	return false
}
