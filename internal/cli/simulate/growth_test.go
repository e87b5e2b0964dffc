package simulate_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// Allocation, unlike time, is the same on a busy machine. Each change to the status still copies the map of the nodes, which is cheap but quadratic.
func TestTenTimesTheTasksAllocateAboutTenTimesAsOften(t *testing.T) {
	layers := func(width int) func(int) string {
		return func(i int) string {
			var needs []string
			for need := max(i/width-1, 0) * width; need < i/width*width; need++ {
				needs = append(needs, fmt.Sprintf("t%d", need))
			}
			return fmt.Sprintf("{name: t%d, template: work, dependencies: [%s]}", i, strings.Join(needs, ", "))
		}
	}
	for name, shape := range map[string]struct {
		body string
		call func(int) string
	}{
		"a chain of tasks": {"dag: {tasks: [%s]}", layers(1)},
		"dense layers":     {"dag: {tasks: [%s]}", layers(5)},
		"a chain of steps": {"steps: [%s]", func(i int) string { return fmt.Sprintf("[{name: t%d, template: work}]", i) }},
	} {
		cost := func(size int) float64 {
			calls := make([]string, size)
			for i := range calls {
				calls[i] = shape.call(i)
			}
			text := workflow("", "name: main, "+fmt.Sprintf(shape.body, strings.Join(calls, ", ")), sh("work", "true"))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if got := run(t, text, "-"); got.status != 0 {
				t.Fatalf("%s: %+v", name, got)
			}
			runtime.ReadMemStats(&after)
			return float64(after.Mallocs - before.Mallocs)
		}
		cost(5) // The first run loads the rules.
		// The cost of the least workflow would hide the growth.
		least, small, large := cost(5), cost(35), cost(305)
		ratio := (large - least) / (small - least)
		if t.Logf("%s: %.1f times", name, ratio); ratio > 15 {
			t.Errorf("%s: ten times as much allocates %.1f times as often", name, ratio)
		}
	}
}
