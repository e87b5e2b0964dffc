package simulate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/api"
)

// tree draws nodes inside the nodes that enclose them, as `argo get` does.
type tree struct {
	wf     *api.Workflow
	now    time.Time
	inside map[string][]api.Node
	rows   [][]string
}

// drawTree returns a row for each node. order ranks nodes by when they first appeared.
func drawTree(wf *api.Workflow, order map[string]int, now time.Time) [][]string {
	t := &tree{wf: wf, now: now, inside: map[string][]api.Node{}}
	sortKey := map[string]string{}
	for _, node := range wf.Status.Nodes {
		owner := t.owner(node.Name)
		t.inside[owner], sortKey[node.ID] = append(t.inside[owner], node), padNumbers(node.Name[len(owner):])
	}
	for _, nodes := range t.inside {
		slices.SortFunc(nodes, func(a, b api.Node) int {
			return cmp.Or(cmp.Compare(order[a.ID], order[b.ID]), cmp.Compare(sortKey[a.ID], sortKey[b.ID]), cmp.Compare(a.ID, b.ID))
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
		if strings.IndexByte(".[(", name[i]) >= 0 && t.wf.Status.Nodes[api.NodeID(t.wf.Name, name[:i])].Name == name[:i] {
			return name[:i]
		}
	}
	return ""
}

// draw starts the node's own row with lead, and the rows below it with indent.
func (t *tree) draw(node api.Node, lead, indent string) {
	children := t.inside[node.Name]
	asGroup := node.Type == api.NodeStepGroup && len(children) > 0
	if !asGroup {
		t.rows = append(t.rows, t.row(node, lead))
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

func (t *tree) row(node api.Node, lead string) []string {
	template, pod, duration := node.TemplateName, "", ""
	if ref := node.TemplateRef; ref != nil {
		template = ref.Name + "/" + ref.Template
	}
	if node.Type == api.NodePod {
		pod, duration = api.PodName(t.wf, &node), span(node.StartedAt.Time, node.FinishedAt.Time, t.now)
	}
	return []string{lead + icon(node) + " " + cmp.Or(node.DisplayName, node.Name), template, pod, duration, node.Message}
}

func icon(node api.Node) string {
	if node.Type == api.NodeSuspend && node.Phase == api.Running {
		return "ǁ"
	}
	return map[api.Phase]string{
		api.Pending: "◷", api.Running: "●", api.Succeeded: "✔", api.Skipped: "○", api.Omitted: "○", api.Failed: "✖", api.Error: "⚠",
	}[node.Phase]
}

// span is the time from start to end, or to now if there is no end yet.
func span(start, end, now time.Time) string {
	if end.IsZero() {
		end = now
	}
	return brief(end.Sub(start))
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
