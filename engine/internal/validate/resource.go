package validate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/api"
)

var (
	actions = []string{api.ActionGet, api.ActionCreate, api.ActionApply, api.ActionDelete, api.ActionReplace, api.ActionPatch}
	anyTag  = regexp.MustCompile(`(?s){{.*?}}`)
)

func (v *visible) resource(t *api.Template) error {
	r := t.Resource
	if r == nil {
		return nil
	}
	switch action := v.known.SubstituteIfPossible(r.Action); {
	case isVariable(action), action == api.ActionGet, action == api.ActionDelete:
		return nil
	case !slices.Contains(actions, action):
		return fmt.Errorf("resource.action must be one of get, create, apply, delete, replace and patch, not '%s'", action)
	case (r.Manifest == "") == (r.ManifestFrom == nil):
		return errors.New("resource needs exactly one of manifest and manifestFrom")
	case r.ManifestFrom != nil && t.Inputs.Artifacts.Get(r.ManifestFrom.Artifact.Name) == nil:
		return fmt.Errorf("resource.manifestFrom names '%s', which is no input artifact", r.ManifestFrom.Artifact.Name)
	}
	// A tag may stand for whole lines, so a manifest with one is left to the run.
	if manifest := v.known.SubstituteIfPossible(r.Manifest); !anyTag.MatchString(manifest) {
		if _, err := yaml.YAMLToJSON([]byte(manifest)); err != nil {
			return fmt.Errorf("resource.manifest must be valid YAML: %w", err)
		}
	}
	return nil
}
