package simulate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/world"
)

// tree draws nodes inside the nodes that enclose them, as `argo get` does.
type tree struct {
	wf     *workflow
	inside map[string][]world.NodeStatus
	rows   [][]string
}

// drawTree returns a row for each node.
func drawTree(wf *workflow) [][]string {
	t := &tree{wf: wf, inside: map[string][]world.NodeStatus{}}
	sortKey := map[string]string{}
	for _, n := range wf.Status.Nodes {
		owner := t.owner(n.Name)
		t.inside[owner], sortKey[n.ID] = append(t.inside[owner], n), padNumbers(n.Name[len(owner):])
	}
	for _, nodes := range t.inside {
		slices.SortFunc(nodes, func(a, b world.NodeStatus) int {
			return cmp.Or(cmp.Compare(wf.order[a.ID], wf.order[b.ID]), cmp.Compare(sortKey[a.ID], sortKey[b.ID]), cmp.Compare(a.ID, b.ID))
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
		if strings.IndexByte(".[(", name[i]) >= 0 && world.FindNode(t.wf.Workflow, name[:i]).ID != "" {
			return name[:i]
		}
	}
	return ""
}

// draw starts the node's own row with lead, and the rows below it with indent.
func (t *tree) draw(n world.NodeStatus, lead, indent string) {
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

func (t *tree) row(n world.NodeStatus, lead string) []string {
	template, pod, duration := n.TemplateName, world.PodName(t.wf.Workflow, n), ""
	if ref := n.TemplateRef; ref != nil {
		template = ref.Name + "/" + ref.Template
	}
	if pod != "" {
		duration = t.wf.span(n.StartedAt, n.FinishedAt)
	}
	mark, message := icon(n), n.Message
	if n.IsHit() {
		message = "From the cache"
	}
	if doubt, doubted := t.wf.assumed[n.Name]; doubted {
		mark, message = "?", joined(string(n.Phase), joined(message, doubt))
	}
	return []string{lead + mark + " " + cmp.Or(n.DisplayName, n.Name), template, pod, duration, message}
}

func icon(n world.NodeStatus) string {
	if n.Type == "Suspend" && n.Phase == "Running" {
		return "ǁ"
	}
	return map[string]string{
		"Pending": "◷", "Running": "●", "Succeeded": "✔", "Skipped": "○", "Omitted": "○", "Failed": "✖", "Error": "⚠",
	}[string(n.Phase)]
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
