// Package tree reads, draws and compares the notation for a Workflow's nodes:
//
//	$wf      DAG  Failed
//	  a      Pod  Succeeded     exit=0
//	    c    Pod  Failed|Error
//	  b      Pod  Succeeded
//	    ^c
//
// Indentation means "is a child of", and ^ gives a node one more parent.
package tree

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Tree is an expected tree, a line for each node or further parent.
type Tree []*Line

// Line is one line of a Tree.
type Line struct {
	Address string
	// Parent is nil for a root.
	Parent *Line
	// Again marks a node that is described on another line.
	Again bool
	Type  string
	// Phases and ExitCodes list what is accepted. No exit codes means any.
	Phases, ExitCodes []string

	indent int
}

// SyntaxError is a fault on a line of a tree, counted from 1.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d of the tree: %s", e.Line, e.Message)
}

var (
	types  = []string{"Pod", "Container", "Steps", "StepGroup", "DAG", "TaskGroup", "Retry", "Suspend", "HTTP", "Plugin", "Skipped"}
	phases = []string{"Pending", "Running", "Succeeded", "Failed", "Error", "Skipped", "Omitted"}
	// An address may hold spaces, as a loop item may, so a line is read from its end.
	described = regexp.MustCompile(`^(.+?)\s+([A-Za-z]+)\s+([A-Za-z|]+)(?:\s+exit=(-?\d+(?:\|-?\d+)*))?$`)
	comment   = regexp.MustCompile(`(^|\s)#(\s.*)?$`)
)

// Types lists the types that a node can have.
func Types() []string { return slices.Clone(types) }

// Phases lists the phases that a node can have.
func Phases() []string { return slices.Clone(phases) }

// Parse reads the notation. Its error is a *SyntaxError.
func Parse(text string) (Tree, error) {
	var tree Tree
	var above *Line
	for i, raw := range strings.Split(text, "\n") {
		raw = strings.TrimRight(comment.ReplaceAllString(raw, ""), " \t")
		if raw == "" {
			continue
		}
		line, err := parseLine(raw)
		if err == nil {
			err = line.attach(above)
		}
		if err != nil {
			return nil, &SyntaxError{i + 1, err.Error()}
		}
		tree, above = append(tree, line), line
	}
	return tree, nil
}

func parseLine(raw string) (*Line, error) {
	content := strings.TrimLeft(raw, " ")
	line := &Line{indent: len(raw) - len(content)}
	if strings.HasPrefix(content, "\t") {
		return nil, fmt.Errorf("indent with spaces, not tabs")
	}
	if line.Address, line.Again = strings.CutPrefix(content, "^"); line.Again {
		return line, nil
	}
	match := described.FindStringSubmatch(content)
	if match == nil {
		return nil, fmt.Errorf("expected `NAME TYPE PHASE [exit=N]` or `^NAME`, not %q", content)
	}
	line.Address, line.Type, line.Phases = match[1], match[2], strings.Split(match[3], "|")
	if match[4] != "" {
		line.ExitCodes = strings.Split(match[4], "|")
	}
	if !slices.Contains(types, line.Type) {
		return nil, fmt.Errorf("unknown node type %q; the types are %s", line.Type, strings.Join(types, ", "))
	}
	for _, phase := range line.Phases {
		if !slices.Contains(phases, phase) {
			return nil, fmt.Errorf("unknown phase %q; the phases are %s", phase, strings.Join(phases, ", "))
		}
	}
	return line, nil
}

func (l *Line) attach(above *Line) error {
	for l.Parent = above; l.Parent != nil && l.Parent.indent >= l.indent; l.Parent = l.Parent.Parent {
		if grandparent := l.Parent.Parent; l.Parent.indent > l.indent && (grandparent == nil || grandparent.indent < l.indent) {
			return fmt.Errorf("the indentation matches no line above")
		}
	}
	switch {
	case l.Parent == nil && l.Again:
		return fmt.Errorf("^%s must be indented under its further parent", l.Address)
	case l.Parent != nil && l.Parent.Again:
		return fmt.Errorf("children belong under the line that describes %s, not under ^%[1]s", l.Parent.Address)
	}
	return nil
}
