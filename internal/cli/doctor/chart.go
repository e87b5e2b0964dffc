// Package doctor holds the checks that come before a long run, and prints what they find.
package doctor

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/reports/terminal"
)

// Chart prints findings as they come, from any goroutine, and counts the problems.
type Chart struct {
	Out io.Writer
	// Hide takes secrets out of a finding, other than one of a check that passed. Default: none.
	Hide func(string) string

	mutex    sync.Mutex
	problems int
}

// OK records a check that passed.
func (c *Chart) OK(subject, text string) { c.print("ok", subject, text) }

// Note records what is worth knowing, and needs no mending.
func (c *Chart) Note(subject, text string) { c.print("note", subject, text) }

// Warn records what may be a mistake, but does not spoil a run.
func (c *Chart) Warn(subject, text, remedy string) {
	c.print("warning", subject, withRemedy(text, remedy))
}

// Problem records what would stop a run, cost it its conformance, or make a sound engine look broken.
func (c *Chart) Problem(subject, text, remedy string) {
	c.print("PROBLEM", subject, withRemedy(text, remedy))
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.problems++
}

// Problems is how many have been recorded.
func (c *Chart) Problems() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.problems
}

func withRemedy(text, remedy string) string {
	text = strings.TrimSpace(text)
	if remedy == "" {
		return text
	}
	return text + "\nRemedy: " + remedy
}

func (c *Chart) print(status, subject, text string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.Hide != nil && status != "ok" {
		text = c.Hide(text)
	}
	head := fmt.Sprintf("%-8s %-10s ", status, subject)
	text = strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+strings.Repeat(" ", len(head)))
	_, _ = fmt.Fprintln(c.Out, head+terminal.Safe(text))
}
