package perturb

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
)

// Tally counts trials by kind and fate. It may be added to concurrently.
type Tally struct {
	mutex  sync.Mutex
	counts map[string]map[Fate]int
}

// Add counts the trials, and returns those that survived.
func (t *Tally) Add(trials []Trial) (survivors []Trial) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.counts == nil {
		t.counts = map[string]map[Fate]int{}
	}
	for _, trial := range trials {
		for _, kind := range []string{trial.Kind, "total"} {
			if t.counts[kind] == nil {
				t.counts[kind] = map[Fate]int{}
			}
			t.counts[kind][trial.Fate]++
		}
		if trial.Fate == Survived {
			survivors = append(survivors, trial)
		}
	}
	return survivors
}

// String is a table of the counts.
func (t *Tally) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "\n\t%s\t%s\t%s\t%s\n", Failed, Inconclusive, Refused, Survived)
	for _, kind := range slices.Sorted(maps.Keys(t.counts)) {
		n := t.counts[kind]
		_, _ = fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\n", kind, n[Failed], n[Inconclusive], n[Refused], n[Survived])
	}
	_ = table.Flush()
	return text.String()
}
