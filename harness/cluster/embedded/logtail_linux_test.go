package embedded

import (
	"io"
	"strings"
	"testing"
)

func TestAnExcerptLeavesOutRoutineLines(t *testing.T) {
	const routine = "I0102 03:04:05.000006       1 handler.go:309] Adding GroupVersion\n"
	const trace = "main.run()\n"
	for log, want := range map[string]string{
		routine:                           "",
		routine + "etcd died\n" + routine: "\nIts last log lines:\n  etcd died",
		"panic: full\n" + strings.Repeat(trace, 99): "\nIts last log lines:\n  panic: full" + strings.Repeat("\n  main.run()", 14),
	} {
		var tail logTail
		_, _ = io.WriteString(&tail, log)
		if got := tail.excerpt(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
