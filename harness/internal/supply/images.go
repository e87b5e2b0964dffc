package supply

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/target"
)

func (s *supplier) getDeclaredImages(ctx context.Context) error {
	if archives, err := s.target.Archives(); err != nil {
		return err
	} else if len(archives) > 0 {
		if _, err := s.images(ctx); err != nil {
			return err
		}
	}
	fetched, err := s.target.WithFetchedImages(func(name string) (string, error) { return s.get(ctx, name) })
	if err != nil {
		return err
	}
	s.target = fetched
	for _, name := range s.archived {
		// One that gave a file, or that goes by another name, was in the archive for that.
		if !s.has(name) {
			if err := s.load(ctx, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *supplier) load(ctx context.Context, name string) error {
	if s.target.HasImage(name) {
		return nil
	}
	folder, err := s.get(ctx, name)
	if err == nil {
		s.target = s.target.WithImage(name, folder)
	}
	return err
}

// getUsedImages gets the images that the manifests name.
func (s *supplier) getUsedImages(ctx context.Context) error {
	if !s.inCluster() {
		return nil
	}
	objects, err := s.target.Manifests(slices.Concat(s.target.Setup.Cluster, s.target.Start.Manifests), s.place())
	if err != nil {
		return err
	}
	used := imagesOf(objects)
	for _, name := range slices.Sorted(maps.Keys(used)) {
		switch err := s.load(ctx, name); {
		case err == nil:
		case ctx.Err() != nil, s.Need == ForEmbedded && used[name]:
			return err
		case s.Need == ForEmbedded:
			s.Say(fmt.Sprintf("no pod can run this image: %v", err))
		default:
			s.Say(fmt.Sprintf("the nodes must pull this image themselves: %v", err))
		}
	}
	return nil
}

func (s *supplier) place() target.Variables { return target.Variables{"namespace": s.Namespace} }

// imagesOf maps each image that some objects name to whether one of their containers runs it. A controller is told of
// its executor's image in an argument, a variable or a ConfigMap, so a word counts too if it has a tag and a container's registry.
func imagesOf(objects []*unstructured.Unstructured) map[string]bool {
	used, registries := map[string]bool{}, map[string]bool{}
	var settings []any
	for _, container := range target.Containers(objects) {
		settings = append(settings, container["command"], container["args"], container["env"])
		name, _ := container["image"].(string)
		// Each cluster has its own way to busybox.
		if parsed, err := reference.ParseDockerRef(name); err == nil && reference.FamiliarName(parsed) != "busybox" {
			used[name], registries[reference.Domain(parsed)] = true, true
		}
	}
	for _, object := range objects {
		if object.GetKind() == "ConfigMap" {
			settings = append(settings, object.Object["data"])
		}
	}
	for _, value := range format.Within(settings) {
		text, _ := value.(string)
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n=,\"'{}[]", r) }) {
			parsed, err := reference.ParseNormalizedNamed(word)
			if err == nil && strings.Contains(word, "/") && !reference.IsNameOnly(parsed) && registries[reference.Domain(parsed)] && !used[word] {
				used[word] = false
			}
		}
	}
	return used
}
