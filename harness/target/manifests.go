package target

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/internal/yamldoc"
)

// Manifests reads the objects of the sources, with variables filled in.
func (t *Target) Manifests(sources []Source, place Variables) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for _, source := range sources {
		documents, err := t.read(source, place)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			object, err := document.Object()
			if err != nil {
				return nil, err
			}
			if document.Kind() == "" || document.APIVersion() == "" {
				return nil, fmt.Errorf("%s: a manifest needs an apiVersion and a kind", document.Position())
			}
			objects = append(objects, &unstructured.Unstructured{Object: object})
		}
	}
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
			if object, err := document.Object(); err == nil && document.Kind() == "CustomResourceDefinition" {
				objects = append(objects, &unstructured.Unstructured{Object: object})
			}
		}
		if len(objects) == found {
			return nil, fmt.Errorf("there is no CustomResourceDefinition in %s", t.variables.fill(source.path))
		}
	}
	return objects, nil
}

func (t *Target) read(source Source, place Variables) ([]yamldoc.Document, error) {
	files, err := t.filesOf(source)
	if err != nil {
		return nil, err
	}
	var documents []yamldoc.Document
	for _, file := range files {
		text, err := file.text()
		if err != nil {
			return nil, err
		}
		more, err := yamldoc.Parse(file.path, []byte(Variables(merge(t.variables, place)).fill(string(text))))
		if err != nil {
			return nil, err
		}
		documents = append(documents, more...)
	}
	return documents, nil
}

func (t *Target) filesOf(source Source) ([]origin, error) {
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
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("the target %s needs manifests that are missing: %w", t.Name, err)
	}
	if !info.IsDir() {
		return []origin{{path: name}}, nil
	}
	entries, err := os.ReadDir(name)
	var files []origin
	for _, entry := range entries {
		if !entry.IsDir() && entry.Name()[0] != '.' && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) {
			files = append(files, origin{path: filepath.Join(name, entry.Name())})
		}
	}
	return files, err
}

func (o origin) text() ([]byte, error) {
	read := os.ReadFile
	if o.isBuiltin {
		read = builtin.ReadFile
	}
	data, err := read(o.path)
	if err != nil {
		return nil, err
	}
	return yamldoc.Text(o.path, data)
}
