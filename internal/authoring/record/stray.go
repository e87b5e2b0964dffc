package record

import (
	"slices"

	"github.com/wfconform/wfconform/harness/format/schema"
)

// strays has, by definition, the fields that people write where the API lacks them, and that engines pass over.
var strays = map[string][]string{
	"Metadata":     {"name", "generateName", "namespace"},
	"SpecMetadata": {"name", "generateName", "namespace"},
	"Template":     {"resources"},
}

// straysIn lists an object's stray keys. Any unknown field is one if it is empty or false, as it then asks for nothing.
func straysIn(object node, s schema.Schema) (keys []node) {
	for key, value := range object.Entries() {
		isUnset := value.IsNull() || value.IsEmpty() || value.Value() == false
		if slices.Contains(strays[s.Name()], key.String()) || !s.Has(key.String()) && isUnset {
			keys = append(keys, key)
		}
	}
	return keys
}

// dropStrays takes such fields out of a document's editable copy, and returns the misfits that are left.
func (in *Input) dropStrays(document, manifest node, misfits []schema.Misfit) []schema.Misfit {
	s := schema.Manifest(manifest.APIVersion(), manifest.Kind())
	s.Walk(document, nil, func(object node, s schema.Schema) {
		for _, key := range straysIn(object, s) {
			misfits = slices.DeleteFunc(misfits, func(m schema.Misfit) bool { return m.Position == key.Position() })
			in.changed("A stray field %s is left out, as it has no effect where it stood.", key.String())
		}
	})
	s.Walk(manifest, nil, func(object node, s schema.Schema) {
		for _, key := range straysIn(object, s) {
			object.Remove(key.String())
		}
	})
	return misfits
}
