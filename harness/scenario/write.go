package scenario

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

// Comments are those of a Scenario document, by the keys that lead to an entry, such as "expect.phase".
// What is above "apiVersion" heads the file.
type Comments map[string]format.Comment

// Write gives the file of a scenario: its Scenario document, then its manifests. It checks nothing.
// Fields with their zero value are left out, and so nil lists are, but not empty ones.
func Write(s *Scenario, comments Comments) ([]byte, error) {
	own := *s
	own.APIVersion, own.Kind = APIVersion, Kind
	if own.Go != nil {
		own.Steps = nil // They are only samples of what it uses.
	}
	head, err := format.From(own)
	if err != nil {
		return nil, err
	}
	for _, step := range head.At("steps").Items() {
		for _, fields := range step.Entries() {
			// A mark reads best after what it names.
			fields.MoveToFront(slices.DeleteFunc(fields.Keys(), func(key string) bool { return key == "as" })...)
		}
	}
	for path, comment := range comments {
		keys := strings.Split(path, ".")
		head.At(keys[:len(keys)-1]...).Annotate(keys[len(keys)-1], comment)
	}
	documents := []format.Document{head}
	for _, manifest := range s.Manifests {
		document, err := format.From(manifest.Object)
		if err != nil {
			return nil, err
		}
		putNamesFirst(document)
		documents = append(documents, document)
	}
	return format.Write(documents...)
}

// putNamesFirst orders keys as people do. The rest stay sorted.
func putNamesFirst(value format.Document) {
	value.MoveToFront("apiVersion", "kind", "name", "entrypoint", "image", "command")
	for _, entry := range value.Entries() {
		putNamesFirst(entry)
	}
	for _, item := range value.Items() {
		putNamesFirst(item)
	}
}

// Compile makes a scenario that was built or changed in Go ready to play. It writes the file and reads it strictly,
// so the result is checked, has its Source and its aliases, and shares nothing with s.
func Compile(s *Scenario) (*Scenario, error) {
	text, err := Write(s, nil)
	if err != nil {
		return nil, err
	}
	return ParseStrictly(s.ID, s.ID, text)
}
