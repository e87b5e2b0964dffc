package target

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

// Published says where a file or folder of the engine is to be had, for a run that is given no engine folder.
type Published struct {
	// Name is what follows ${engineDir}/ in a path.
	Name string `json:"name"`
	// Image holds it at Path.
	Image string `json:"image"`
	Path  string `json:"path"`
	// URL is the address of a file of manifests, in place of Image and Path.
	URL      string   `json:"url"`
	Versions Versions `json:"versions"`
}

const inEngineDir = "${engineDir}/"

func (t *Target) checkPublished(list format.Document, problems *format.Problems) {
	for i, file := range t.Published {
		if file.Name == "" || strings.Contains(file.Name, "/") || (file.Image == "") == (file.URL == "") || (file.Image == "") != (file.Path == "") {
			problems.At(list.Item(i), "a published file needs a name without a slash, and either an image and a path, or a url")
		}
	}
}

// naming has the variables for the names of images, charts and downloads. Manifests do not get
// these two, since a script in one may have a ${version} of its own.
func (t *Target) naming() Variables {
	return merge(t.variables, Variables{
		"version": strings.TrimPrefix(t.Version, "v"),
		"basedOn": strings.TrimPrefix(cmp.Or(t.BasedOn, t.Version), "v"),
	})
}

func (t *Target) hasEngineDir() bool { return t.variables["engineDir"] != "" }

// ClientFiles are the published files that the actions need.
func (t *Target) ClientFiles() []Published {
	var programs []string
	for _, action := range t.Actions {
		programs = append(programs, action.Command[:min(len(action.Command), 1)]...)
	}
	return t.publishedAt(programs)
}

// HasPublishedClient reports whether an action's program is one of ClientFiles.
func (t *Target) HasPublishedClient(verb string) bool {
	command := t.Actions[verb].Command
	return len(t.publishedAt(command[:min(len(command), 1)])) > 0
}

// EngineFiles are the published files that it takes to install and start the engine.
func (t *Target) EngineFiles(inCluster bool) []Published {
	var paths []string
	for _, source := range slices.Concat(t.Setup.CRDs, t.Sources()) {
		paths = append(paths, source.path)
	}
	for _, image := range t.Images {
		if image.From == "" {
			paths = slices.AppendSeq(paths, maps.Values(image.Files))
		}
	}
	if t.Start.Local != nil && !inCluster {
		paths = append(paths, t.Start.Local.Command...)
	}
	return t.publishedAt(paths)
}

// publishedAt has the entries that some paths need, with their variables filled in. A later one replaces its namesake.
func (t *Target) publishedAt(paths []string) []Published {
	if t.hasEngineDir() {
		return nil
	}
	var files []Published
	for _, file := range slices.Backward(t.Published) {
		isUsed := slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path+"/", inEngineDir+file.Name+"/") })
		if isUsed && t.within(file.Versions) && !slices.ContainsFunc(files, func(other Published) bool { return other.Name == file.Name }) {
			file.Image, file.URL = t.naming().fill(file.Image), t.naming().fill(file.URL)
			files = append(files, file)
		}
	}
	return files
}

// WithFile is the target with a published file at a path of this machine.
func (t *Target) WithFile(name, path string) *Target {
	other := *t
	other.fetched = merge(t.fetched, map[string]string{name: path})
	return &other
}

// WithoutClient is the target without the actions that need a published file.
func (t *Target) WithoutClient(name string) *Target {
	other := *t
	other.Actions = maps.Clone(t.Actions)
	maps.DeleteFunc(other.Actions, func(_ string, action Action) bool {
		return len(action.Command) > 0 && action.Command[0] == inEngineDir+name
	})
	return &other
}

// fetchedAt finds a path of the engine folder among the published files that have been fetched.
func (t *Target) fetchedAt(path string) (string, bool) {
	inside, isInside := strings.CutPrefix(path, inEngineDir)
	name, _, _ := strings.Cut(inside, "/")
	fetched, isFetched := t.fetched[name]
	return fetched + inside[len(name):], isInside && isFetched
}
