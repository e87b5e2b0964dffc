package perturb

import (
	"maps"
	"slices"
	"strconv"

	"github.com/wfconform/wfconform/harness/format"
)

type mapping = map[string]any

// plain reads a document with every single value as text, which is all the same to a scenario's reader.
func plain(document format.Document) any {
	switch {
	case document.IsMapping():
		entries := mapping{}
		for key, value := range document.Entries() {
			entries[key.String()] = plain(value)
		}
		return entries
	case document.IsList():
		items := []any{}
		for _, item := range document.Items() {
			items = append(items, plain(item))
		}
		return items
	case document.IsNull():
		return nil
	}
	return document.String()
}

// place is an entry of a mapping, or an item of a list.
type place struct {
	mapping mapping
	key     string
	list    []any
	index   int

	path string
	// advisory is set where a false expectation is reported, and fails nothing.
	advisory bool
}

func (p place) value() any {
	if p.list != nil {
		return p.list[p.index]
	}
	return p.mapping[p.key]
}

func (p place) set(value any) {
	if p.list != nil {
		p.list[p.index] = value
	} else {
		p.mapping[p.key] = value
	}
}

func (p place) text() string {
	text, _ := p.value().(string)
	return text
}

// parts lists the entries or the items of the value.
func (p place) parts() []place {
	var parts []place
	entries, _ := p.value().(mapping)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		parts = append(parts, place{mapping: entries, key: key, path: p.path + "/" + key, advisory: p.advisory})
	}
	items, _ := p.value().([]any)
	for i := range items {
		parts = append(parts, place{list: items, index: i, path: p.path + "/" + strconv.Itoa(i+1), advisory: p.advisory})
	}
	return parts
}

// edited is a copy of the mapping that the place holds, with a change.
func (p place) edited(change func(mapping)) mapping {
	entries := maps.Clone(p.value().(mapping))
	change(entries)
	return entries
}

// renamed is a copy of the mapping that the place holds, with an entry under another key.
func (p place) renamed(key, to string) mapping {
	return p.edited(func(entries mapping) {
		entries[to] = entries[key]
		delete(entries, key)
	})
}
