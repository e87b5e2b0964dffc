package record

import (
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
)

// node is a value of a manifest. It is edited in place, so that the input's order and comments last.
type node = format.Document

var text, words, mapping = format.NewText, format.NewList, format.NewMapping

func isTrue(n node) bool {
	truth, _ := n.Bool()
	return truth
}

// allText is the keys and values within some nodes, a line each.
func allText(nodes ...node) string {
	var all strings.Builder
	for _, n := range nodes {
		all.WriteString(n.String() + "\n" + allText(n.Items()...))
		for key, value := range n.Entries() {
			all.WriteString(allText(key, value))
		}
	}
	return all.String()
}

// eachObject calls see for every object that the schema of a manifest describes, the innermost first.
func eachObject(manifest node, see func(object node, s schema.Schema)) {
	schema.Manifest(manifest.APIVersion(), manifest.Kind()).Walk(manifest, nil, see)
}
