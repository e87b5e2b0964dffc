package core

import (
	"cmp"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/pods"
)

// A namespace's default repository is in this ConfigMap, under the key that the annotation names.
const (
	repositoriesConfigMap       = "artifact-repositories"
	annotationDefaultRepository = "workflows.argoproj.io/default-artifact-repository"
)

// chooseRepository freezes the workflow's repository as it starts. Only one that the workflow names must be there:
// a default that is missing or unusable matters only to a step that needs it.
func (p *pass) chooseRepository() error {
	_, err := p.repository()
	if _, unsupported := errors.AsType[*api.UnsupportedError](err); err == nil || p.Spec.ArtifactRepositoryRef == nil {
		return nil
	} else if unsupported {
		return err
	}
	return &startError{"failed to resolve artifact repository: " + err.Error()}
}

// repository returns the workflow's, which is a complete location in S3.
func (p *pass) repository() (artifact.Location, error) {
	if known := p.wf.Repository(); known.S3 != nil {
		return known, nil
	}
	ref := *cmp.Or(p.Spec.ArtifactRepositoryRef, &api.RepositoryRef{})
	ref.ConfigMap = cmp.Or(ref.ConfigMap, repositoriesConfigMap)
	configMap := p.source.localConfigMap(ref.ConfigMap)
	if configMap == nil {
		return artifact.Location{}, fmt.Errorf("artifact storage is not configured: there is no ConfigMap %s", ref.ConfigMap)
	}
	ref.Key = cmp.Or(ref.Key, configMap.Annotations[annotationDefaultRepository])
	repository, err := readRepository(configMap, ref.Key)
	if err != nil {
		return artifact.Location{}, err
	}
	p.wf.Status.Repository = &api.RepositoryStatus{RepositoryRef: ref, Namespace: p.wf.Namespace, Repository: *repository}
	return *repository, nil
}

func readRepository(configMap *corev1.ConfigMap, key string) (*artifact.Location, error) {
	text, ok := configMap.Data[key]
	if key == "" {
		return nil, fmt.Errorf("artifact storage is not configured: ConfigMap %s has no annotation %s", configMap.Name, annotationDefaultRepository)
	} else if !ok {
		return nil, fmt.Errorf("ConfigMap %s has no key '%s'", configMap.Name, key)
	}
	name := "configmap/" + configMap.Name + "." + key
	encoded, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("cannot decode %s: %w", name, err)
	}
	repository, err := api.Decode[artifact.Location](encoded, name)
	if err == nil && (repository.S3 == nil || !repository.IsComplete()) {
		err = fmt.Errorf("%s needs s3.endpoint and s3.bucket", name)
	}
	return repository, err
}

// collectArtifacts adds to a node's outputs what its pod has saved, whatever the pod's outcome.
func (p *pass) collectArtifacts(node *api.Node, pod *corev1.Pod) error {
	saved, err := pods.Saved(pod)
	if len(saved) > 0 {
		node.Outputs = new(*cmp.Or(node.Outputs, &api.Outputs{}))
		node.Outputs.Artifacts = saved
		p.Globals.Export(&api.Outputs{Artifacts: saved})
	}
	return err
}

// reportArtifacts follows the creation of a template's node.
func (inv *invocation) reportArtifacts() {
	names := map[string]bool{}
	for _, output := range inv.body.Outputs.Artifacts {
		if name := output.Archive.FileName(output.Name, output.Path); output.Path != "" && !output.NamesContent() {
			if names[name] {
				inv.Log.Add(decision.Artifact, inv.node, decision.SameFileName)
			}
			names[name] = true
		}
	}
}
