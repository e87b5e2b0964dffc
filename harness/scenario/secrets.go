package scenario

import "slices"

// ForeignSecrets names the Secrets that the scenario's containers are given, and that it does not define.
func (s *Scenario) ForeignSecrets() []string {
	var names []string
	for _, manifest := range s.Manifests {
		visit(manifest.Object, "", func(path string, parent map[string]any, key string) {
			name, _ := parent[key].(string)
			defines := func(other Manifest) bool { return other.GetKind() == "Secret" && other.GetName() == name }
			if endsWithAny(path, ".secretKeyRef.name", ".secretRef.name", ".secret.secretName", ".secret.name") && !slices.ContainsFunc(s.Manifests, defines) {
				names = append(names, name)
			}
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}
