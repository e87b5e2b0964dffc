package validate

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
)

func artifactNames(path string, artifacts api.Artifacts) error {
	return names(path+".artifacts", artifacts, func(a api.Artifact) string { return a.Name }, parameterName)
}

func artifactArguments(path string, arguments api.Artifacts) error {
	for _, a := range arguments {
		switch {
		case a.From+a.FromExpression == "" && !a.NamesContent():
			return fmt.Errorf("%s.%s needs from, fromExpression, a location or a key", path, a.Name)
		case a.From != "" && a.FromExpression != "":
			return fmt.Errorf("%s.%s cannot have both from and fromExpression", path, a.Name)
		}
	}
	return artifactNames(path, arguments)
}

// suppliesArtifacts checks that each required input without a location of its own has an argument.
func suppliesArtifacts(t *api.Template, arguments api.Artifacts) error {
	for _, input := range t.Inputs.Artifacts {
		if !input.Optional && !input.NamesContent() && arguments.Get(input.Name) == nil {
			return fmt.Errorf("templates.%s inputs.artifacts.%s was not supplied", cmp.Or(t.Name, "inline"), input.Name)
		}
	}
	return nil
}

func (v *visible) artifacts(t *api.Template) error {
	if err := cmp.Or(artifactNames("inputs", t.Inputs.Artifacts), artifactNames("outputs", t.Outputs.Artifacts)); err != nil {
		return err
	}
	if t.ContainerSet != nil && len(t.Inputs.Artifacts)+len(t.Outputs.Artifacts) > 0 && !hasMain(t) {
		return errors.New(`containerSet.containers must have a container named "main" for input or output`)
	}
	for _, a := range t.Inputs.Artifacts {
		if a.From != "" {
			return fmt.Errorf("inputs.artifacts.%s.from is valid only in arguments and outputs", a.Name)
		} else if err := artifactPath(t, a); err != nil {
			return fmt.Errorf("inputs.artifacts.%s.%w", a.Name, err)
		}
	}
	for _, a := range t.Outputs.Artifacts {
		if global := v.known.SubstituteIfPossible(a.GlobalName); global != "" && !isVariable(global) && !parameterName.MatchString(global) {
			return fmt.Errorf("outputs.artifacts.%s.globalName '%s' is invalid: it must match %s", a.Name, global, parameterName)
		} else if err := artifactPath(t, a); err != nil {
			return fmt.Errorf("outputs.artifacts.%s.%w", a.Name, err)
		} else if err := artifactGC("outputs.artifacts."+a.Name+".", a.ArtifactGC); err != nil {
			return err
		}
	}
	return inputPaths(t)
}

func artifactPath(t *api.Template, a api.Artifact) error {
	if t.Steps == nil && t.DAG == nil && t.Suspend == nil {
		return a.CheckPath()
	} else if a.Path != "" {
		return errors.New("path is only valid for templates that create a pod")
	}
	return nil
}

// inputPaths refuses two things at one path of a container.
func inputPaths(t *api.Template) error {
	if t.Container == nil {
		return nil
	}
	taken := map[string]string{}
	for _, mount := range t.Container.VolumeMounts {
		taken[path.Clean(mount.MountPath)] = "the volume " + mount.Name
	}
	for _, a := range t.Inputs.Artifacts {
		if other := taken[path.Clean(a.Path)]; other != "" {
			return fmt.Errorf("inputs.artifacts.%s.path '%s' is already that of %s", a.Name, a.Path, other)
		}
		taken[path.Clean(a.Path)] = "the artifact " + a.Name
	}
	return nil
}

// exportArtifacts is [visible.export] for artifacts. A name that only the run knows counts in every later template.
func (c *checker) exportArtifacts(t *api.Template) {
	for _, a := range t.Outputs.Artifacts {
		c.anyGlobalArtifact = c.anyGlobalArtifact || isVariable(a.GlobalName)
		c.globals["outputs.artifacts."+a.GlobalName] = a.GlobalName != ""
	}
}

// hasInputArtifact takes what follows "inputs." in a tag.
func (v *visible) hasInputArtifact(rest string, at place) bool {
	name, isArtifact := strings.CutPrefix(strings.TrimSuffix(rest, ".path"), "artifacts.")
	if rest == "artifacts.path" {
		name, isArtifact = "path", true
	}
	inline := at.step != nil && at.step.Inline != nil && at.step.Inline.Inputs.Artifacts.Get(name) != nil
	return isArtifact && (inline || v.template.Written.Inputs.Artifacts.Get(name) != nil || v.outer != nil && v.outer.hasInputArtifact(rest, place{}))
}
