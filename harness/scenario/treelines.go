package scenario

import (
	"errors"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// treeLine is a line of a tree, read by itself so that one fault does not hide the next.
type treeLine struct {
	at             format.Position
	address, fault string
}

func (s *Scenario) linesOf(text format.Document) []treeLine {
	file := strings.Split(string(s.Source), "\n")
	var lines []treeLine
	for i, content := range strings.Split(text.String(), "\n") {
		content = strings.TrimSpace(content)
		line := treeLine{at: text.Position()}
		// Only a literal block keeps its lines as they stand in the file.
		if below := line.at.Line + i; below < len(file) && strings.TrimSpace(file[below]) == content {
			line.at.Line, line.at.Column = below+1, strings.Index(file[below], content)+1
		}
		if strings.HasPrefix(content, "^") {
			content = "$wf DAG Running\n " + content
		}
		parsed, err := tree.Parse(content)
		if syntax, isFaulty := errors.AsType[*tree.SyntaxError](err); isFaulty {
			line.fault = syntax.Message
		} else if len(parsed) > 0 {
			line.address = parsed[len(parsed)-1].Address
		}
		lines = append(lines, line)
	}
	return lines
}

func (c *checker) checkTree(written reference[*Tree]) {
	lines := c.linesOf(written.at)
	if syntax, isFaulty := errors.AsType[*tree.SyntaxError](written.to.err); isFaulty {
		lines[syntax.Line-1].fault = syntax.Message
	}
	for _, line := range lines {
		if line.fault != "" {
			c.problems.Add(line.at, "%s", line.fault)
		}
		c.checkAddress(line.address, line.at)
	}
}
