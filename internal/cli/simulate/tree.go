package simulate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// tree draws nodes inside the nodes that enclose them, as `argo get` does.
type tree struct {
	wf     *record
	inside map[string][]node
	rows   [][]string
}

// drawTree returns a row for each node.
func drawTree(wf *record) [][]string {
	t := &tree{wf: wf, inside: map[string][]node{}}
	sortKey := map[string]string{}
	for _, n := range wf.nodes {
		owner := t.owner(n.Name)
		t.inside[owner], sortKey[n.ID] = append(t.inside[owner], n), padNumbers(n.Name[len(owner):])
	}
	for _, nodes := range t.inside {
		slices.SortFunc(nodes, func(a, b node) int {
			return cmp.Or(cmp.Compare(wf.order[a.Name], wf.order[b.Name]), cmp.Compare(sortKey[a.ID], sortKey[b.ID]), cmp.Compare(a.ID, b.ID))
		})
	}
	for _, root := range t.inside[""] {
		t.draw(root, " ", " ")
	}
	return t.rows
}

var number = regexp.MustCompile(`\d+`)

func padNumbers(name string) string {
	return number.ReplaceAllStringFunc(name, func(digits string) string { return fmt.Sprintf("%12s", digits) })
}

// owner is the longest node name that name extends, or "".
func (t *tree) owner(name string) string {
	if name == t.wf.Name+".onExit" {
		return ""
	}
	for i := len(name) - 1; i > 0; i-- {
		if strings.IndexByte(".[(", name[i]) >= 0 && t.wf.nodes[name[:i]].Name == name[:i] {
			return name[:i]
		}
	}
	return ""
}

// draw starts the node's own row with lead, and the rows below it with indent.
func (t *tree) draw(n node, lead, indent string) {
	children := t.inside[n.Name]
	asGroup := n.Type == "StepGroup" && len(children) > 0
	if !asGroup {
		t.rows = append(t.rows, t.row(n, lead))
	}
	for i, child := range children {
		branch, rail := "├─", "│ "
		if i == len(children)-1 {
			branch, rail = "└─", "  "
		}
		switch {
		case asGroup && len(children) == 1:
			t.draw(child, lead+"──", indent+rail)
		case asGroup && i == 0:
			t.draw(child, lead+"┬─", indent+rail)
		default:
			t.draw(child, indent+branch, indent+rail)
		}
	}
}

func (t *tree) row(n node, lead string) []string {
	template, duration := n.TemplateName, ""
	if ref := n.TemplateRef; ref != nil {
		template = ref.Name + "/" + ref.Template
	}
	if n.pod != "" {
		duration = n.span(t.wf.Time)
	}
	mark, message := icon(n), n.Message
	if doubt, doubted := t.wf.assumed[n.Name]; doubted {
		mark, message = "?", joined(n.Phase, joined(message, doubt))
	}
	return []string{lead + mark + " " + cmp.Or(n.DisplayName, n.Name), template, n.pod, duration, message}
}

func icon(n node) string {
	if n.Type == "Suspend" && n.Phase == "Running" {
		return "ǁ"
	}
	return map[string]string{
		"Pending": "◷", "Running": "●", "Succeeded": "✔", "Skipped": "○", "Omitted": "○", "Failed": "✖", "Error": "⚠",
	}[n.Phase]
}

// span is the time from start to end, or to now if there is no end yet.
func (s state) span(now time.Time) string {
	if s.FinishedAt.IsZero() {
		return brief(now.Sub(s.StartedAt))
	}
	return brief(s.FinishedAt.Sub(s.StartedAt))
}

// brief shows whole seconds, without the zero units at the end.
func brief(d time.Duration) string {
	text := d.Truncate(time.Second).String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
