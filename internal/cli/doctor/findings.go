// Package doctor holds the checks that come before a long run, and prints what they find.
package doctor

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/wfconform/wfconform/reports/terminal"
)

// Findings prints findings as they come, from any goroutine, and counts the problems.
type Findings struct {
	Out io.Writer

	mutex    sync.Mutex
	problems atomic.Int32
}

// OK records a check that passed.
func (c *Findings) OK(subject, text string) { c.print("ok", subject, text) }

// Note records what is worth knowing, and needs no mending.
func (c *Findings) Note(subject, text string) { c.print("note", subject, text) }

// Warn records what may be a mistake, but does not spoil a run.
func (c *Findings) Warn(subject, text, remedy string) {
	c.print("warning", subject, withRemedy(text, remedy))
}

// Problem records what would stop a run, cost it its conformance, or make a sound engine look broken.
func (c *Findings) Problem(subject, text, remedy string) {
	c.print("PROBLEM", subject, withRemedy(text, remedy))
	c.problems.Add(1)
}

// Problems is how many have been recorded.
func (c *Findings) Problems() int { return int(c.problems.Load()) }

func withRemedy(text, remedy string) string {
	text = strings.TrimSpace(text)
	if remedy == "" {
		return text
	}
	return text + "\nRemedy: " + remedy
}

func (c *Findings) print(status, subject, text string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	head := fmt.Sprintf("%-8s %-10s ", status, subject)
	text = strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+strings.Repeat(" ", len(head)))
	_, _ = fmt.Fprintln(c.Out, head+terminal.Safe(text))
}
