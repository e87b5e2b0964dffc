package target

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"

	distribution "github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/programs"
)

func (t *Target) checkImages(list format.Document, problems *format.Problems) {
	for i, image := range t.Images {
		switch hasFiles := len(image.Files) > 0; {
		case image.Name == "" && (image.Archive == "" || image.From != "" || hasFiles):
			problems.At(list.Item(i), "an image needs a name")
		case hasFiles && image.Archive != "":
			problems.At(list.Item(i), "an image comes from files or from an archive, not from both")
		case !hasFiles && (image.Files != nil || image.Entrypoint != nil):
			problems.At(list.Item(i), "an image needs a name and files, unless it exists already and is loaded as it is")
		}
	}
}

// LocalImages returns the images that are on this machine, with their names and files resolved. A later one replaces its namesake.
func (t *Target) LocalImages() ([]programs.Image, error) {
	var images []programs.Image
	for _, image := range slices.Backward(t.Images) {
		resolved := programs.Image{Name: t.naming().fill(image.Name), Files: map[string]string{}, Entrypoint: image.Entrypoint, Cached: image.Cached}
		if len(image.Files) == 0 && image.Cached == "" || slices.ContainsFunc(images, func(other programs.Image) bool { return other.Name == resolved.Name }) {
			continue
		}
		for inside, path := range image.Files {
			file, err := t.file(path, nil)
			if err != nil {
				return nil, err
			}
			if _, err := os.Stat(file); err != nil {
				return nil, fmt.Errorf("the target %s needs a file that is missing: %w", t.Name, err)
			}
			resolved.Files[inside] = file
		}
		images = append(images, resolved)
	}
	return images, nil
}

// Archives lists the archives that the images name.
func (t *Target) Archives() ([]programs.Image, error) {
	var archives []programs.Image
	for _, image := range t.Images {
		if image.Archive != "" {
			file, err := t.file(image.Archive, t.naming())
			if err != nil {
				return nil, err
			}
			archives = append(archives, programs.Image{Name: t.naming().fill(cmp.Or(image.From, image.Name)), Archive: file})
		}
	}
	return archives, nil
}

// WithFetchedImages is the target with each image that is not made of files in the cache. fetch returns its folder there.
func (t *Target) WithFetchedImages(fetch func(reference string) (string, error)) (*Target, error) {
	other := *t
	other.Images = nil
	for i, image := range t.Images {
		isReplaced := slices.ContainsFunc(t.Images[i+1:], func(later programs.Image) bool { return later.Name == image.Name })
		if image.Name == "" || isReplaced {
			continue
		}
		if t.existsAlready(image) {
			folder, err := fetch(t.naming().fill(cmp.Or(image.From, image.Name)))
			if err != nil {
				return nil, err
			}
			image = programs.Image{Name: image.Name, Cached: folder}
		}
		other.Images = append(other.Images, image)
	}
	other.variables = merge(t.variables, Variables{"imageTag": other.imageTag()})
	return &other, nil
}

func (t *Target) existsAlready(image programs.Image) bool {
	return len(image.Files) == 0 || image.From != "" && !t.hasEngineDir()
}

// WithPublishedNames is the target for a cluster that pulls images itself: its manifests name each image by its From.
func (t *Target) WithPublishedNames() *Target {
	other := *t
	var pairs []string
	for _, image := range slices.Backward(t.Images) {
		if image.From != "" && t.existsAlready(image) {
			pairs = append(pairs, t.naming().fill(image.Name), t.naming().fill(image.From))
		}
	}
	other.Images, other.renames = slices.DeleteFunc(slices.Clone(t.Images), t.existsAlready), pairs
	return &other
}

// WithImage is the target with one more image, which is in the cache.
func (t *Target) WithImage(name, folder string) *Target {
	other := *t
	other.Images = append(slices.Clip(t.Images), programs.Image{Name: name, Cached: folder})
	return &other
}

// HasImage reports whether one of the images has a name, however that is spelt.
func (t *Target) HasImage(name string) bool {
	full := func(name string) string {
		if parsed, err := distribution.ParseDockerRef(name); err == nil {
			return parsed.String()
		}
		return name
	}
	return slices.ContainsFunc(t.Images, func(image programs.Image) bool {
		return (len(image.Files) > 0 || image.Cached != "") && full(t.naming().fill(image.Name)) == full(name)
	})
}

// keepToLoadedImages stops a node from pulling an image that it was given: it might get another, or none.
func (t *Target) keepToLoadedImages(objects []*unstructured.Unstructured) {
	for _, container := range Containers(objects) {
		if name, _ := container["image"].(string); t.HasImage(name) && container["imagePullPolicy"] != "Never" {
			container["imagePullPolicy"] = "IfNotPresent"
		}
	}
}

// Containers finds those of the pods, and of the workloads such as Deployments, among some objects. They are not copies.
func Containers(objects []*unstructured.Unstructured) []map[string]any {
	var containers []map[string]any
	for _, object := range objects {
		for _, path := range [][]string{{"spec"}, {"spec", "template", "spec"}} {
			for _, field := range []string{"initContainers", "containers"} {
				found, _, _ := unstructured.NestedFieldNoCopy(object.Object, append(path, field)...)
				list, _ := found.([]any)
				for _, item := range list {
					if container, isMapping := item.(map[string]any); isMapping {
						containers = append(containers, container)
					}
				}
			}
		}
	}
	return containers
}

// imageTag changes with the images' content, so that a reused cluster never runs a stale build.
func (t *Target) imageTag() string {
	hash := sha256.New()
	for _, image := range t.Images {
		_, _ = fmt.Fprint(hash, image.Cached)
		for _, inside := range slices.Sorted(maps.Keys(image.Files)) {
			file, isFetched := t.fetchedAt(image.Files[inside])
			if !isFetched {
				file = t.variables.fill(image.Files[inside])
			}
			if info, err := os.Stat(file); err == nil {
				_, _ = fmt.Fprintln(hash, inside, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}
