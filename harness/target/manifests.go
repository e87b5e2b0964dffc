package target

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
)

// Manifests reads the objects of the sources, with variables filled in.
func (t *Target) Manifests(sources []Source, place Variables) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for _, source := range sources {
		if source.objects != nil {
			for _, object := range source.objects {
				objects = append(objects, object.DeepCopy())
			}
			continue
		}
		documents, err := t.read(source, place)
		if err != nil {
			return nil, err
		} else if len(documents) == 0 {
			return nil, fmt.Errorf("the target %s names %s, which holds no manifest", t.Name, t.variables.fill(source.path))
		}
		for _, document := range documents {
			object, err := schema.ReadManifest(document)
			if err != nil {
				return nil, err
			}
			objects = append(objects, object)
		}
	}
	if len(t.renames) > 0 {
		rename := strings.NewReplacer(t.renames...).Replace
		for _, object := range objects {
			object.Object = editTexts(object.Object, rename)
		}
	}
	t.keepToLoadedImages(objects)
	return objects, nil
}

// CRDs reads the CustomResourceDefinitions of Setup.CRDs.
func (t *Target) CRDs() ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for _, source := range t.Setup.CRDs {
		documents, err := t.read(source, nil)
		if err != nil {
			return nil, err
		}
		found := len(objects)
		for _, document := range documents {
			if object, err := schema.ReadManifest(document); err == nil && document.Kind() == "CustomResourceDefinition" {
				objects = append(objects, object)
			}
		}
		if len(objects) == found {
			return nil, fmt.Errorf("there is no CustomResourceDefinition in %s", t.variables.fill(source.path))
		}
	}
	return objects, nil
}

func (t *Target) read(source Source, place Variables) ([]format.Document, error) {
	files, err := t.filesOf(source)
	if err != nil {
		return nil, err
	}
	var documents []format.Document
	for _, file := range files {
		text, err := file.text()
		if err != nil {
			return nil, err
		}
		more, err := Variables(merge(t.variables, place)).parse(file.path, string(text))
		if err != nil {
			return nil, err
		}
		documents = append(documents, more...)
	}
	return documents, nil
}

// YAML takes these for letters, so a masked reference may stand bare inside {} or [].
var mask, unmask = strings.NewReplacer("{", "\ue000", "}", "\ue001"), strings.NewReplacer("\ue000", "{", "\ue001", "}")

var maskedReference = regexp.MustCompile("\\$\ue000\\w+\ue001")

// parse fills in references after reading the file, so that a quote or a line end in a value stays text.
func (v Variables) parse(file, text string) ([]format.Document, error) {
	documents, err := format.Parse(file, []byte(reference.ReplaceAllStringFunc(text, mask.Replace)))
	for _, document := range documents {
		document.Fill(func(text string) string { return v.fill(maskedReference.ReplaceAllStringFunc(text, unmask.Replace)) })
	}
	return documents, err
}

func (t *Target) filesOf(source Source) ([]origin, error) {
	if source.objects != nil {
		return nil, nil
	}
	name, err := t.file(source.path, nil)
	switch {
	case err != nil:
		return nil, err
	case filepath.IsAbs(name):
	case source.from.isBuiltin:
		return []origin{{path.Join(path.Dir(source.from.path), name), true}}, nil
	default:
		name = filepath.Join(filepath.Dir(source.from.path), name)
	}
	if _, err := os.Stat(name); err != nil {
		return nil, fmt.Errorf("the target %s needs manifests that are missing: %w", t.Name, err)
	}
	var files []origin
	for _, file := range format.FilesIn(name) {
		files = append(files, origin{path: file})
	}
	return files, nil
}

func (o origin) text() ([]byte, error) {
	open := func(name string) (fs.File, error) { return os.Open(name) }
	if o.isBuiltin {
		open = builtin.Open
	}
	file, err := open(o.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return format.ReadText(o.path, file)
}

// Sources lists all of the target's manifests, other than its CRDs.
func (t *Target) Sources() []Source {
	sources := slices.Concat(t.Setup.Cluster, t.Setup.Namespace, t.Start.Install, t.Start.Manifests)
	for _, setting := range t.Settings() {
		sources = append(sources, setting.Manifests...)
	}
	return sources
}
