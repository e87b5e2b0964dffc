package schema

import "github.com/wfconform/wfconform/harness/format"

// Walk calls see for every object in a value that the schema describes, the innermost first. It passes over what is in skipped.
func (s Schema) Walk(value format.Document, skipped map[format.Document]bool, see func(object format.Document, s Schema)) {
	if skipped[value] {
		return
	}
	for _, item := range value.Items() {
		s.Element().Walk(item, skipped, see)
	}
	for key, entry := range value.Entries() {
		s.At(key.String()).Walk(entry, skipped, see)
	}
	if s.IsObject() && value.IsMapping() {
		see(value, s)
	}
}

// successors has, by definition and field, what took the place of a field in 4.0.
var successors = map[[2]string]string{
	{"Cron", "schedule"}:    `the list "schedules"`,
	{"Locks", "mutex"}:      `the list "mutexes"`,
	{"Locks", "semaphore"}:  `the list "semaphores"`,
	{"Spec", "podPriority"}: `"podPriorityClassName"`,
}

// Outdated finds the fields of a manifest that only the lines before 4.0 have. They are no misfits, as an engine may follow such a line.
func Outdated(manifest format.Document) (found format.Problems) {
	Manifest(manifest.APIVersion(), manifest.Kind()).Walk(manifest, nil, func(object format.Document, s Schema) {
		for key, value := range object.Entries() {
			if successor := successors[[2]string{s.Name(), key.String()}]; successor != "" && !value.IsEmpty() {
				found.At(key, "Argo 4.0 replaced %q with %s", key.String(), successor)
			}
		}
	})
	return found
}
