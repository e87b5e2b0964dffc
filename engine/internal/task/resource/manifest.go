package resource

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"
)

// documents returns each document of the manifest that is not empty, as JSON.
func documents(manifest []byte) ([][]byte, error) {
	var found [][]byte
	for reader := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(bytes.TrimPrefix(manifest, []byte("\ufeff"))))); ; {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return found, nil
		} else if err == nil {
			document, err = yaml.YAMLToJSON(document)
		}
		if err != nil {
			return nil, fmt.Errorf("the manifest is not valid YAML: %w", err)
		}
		if string(document) != "null" {
			found = append(found, document)
		}
	}
}

// objects reads the manifest, and gives each object its namespace and its owner.
func (j *Job) objects() ([]*Object, error) {
	written, err := documents(j.manifest)
	if err != nil {
		return nil, err
	}
	objects := make([]*Object, len(written))
	for i, document := range written {
		object := &Object{}
		// The decoder's own error would quote the manifest, which may be a Secret.
		if object.UnmarshalJSON(document) != nil || object.GetAPIVersion() == "" {
			return nil, errors.New("the manifest must be an object with an apiVersion and a kind")
		}
		if own := object.GetNamespace(); own != "" && j.flags.Namespace != "" && own != j.flags.Namespace {
			return nil, fmt.Errorf("the manifest has the namespace %s, but the flags have %s", own, j.flags.Namespace)
		}
		object.SetNamespace(cmp.Or(object.GetNamespace(), j.namespace()))
		if owner := j.task.Owner; owner != nil {
			object.SetOwnerReferences(append(object.GetOwnerReferences(), *owner))
		}
		objects[i] = object
	}
	return objects, nil
}

func (j *Job) namespace() string { return cmp.Or(j.flags.Namespace, j.task.Namespace) }

// object is the one that is to be written.
func (j *Job) object() (*Object, error) {
	objects, err := j.objects()
	switch {
	case err != nil:
		return nil, err
	case len(j.flags.Words) > 0:
		return nil, fmt.Errorf("the action %s takes its object from the manifest, and not from the flags: %s", j.task.Resource.Action, j.flags.Words)
	case len(objects) != 1:
		return nil, fmt.Errorf("the manifest must hold one object, not %d", len(objects))
	}
	return objects[0], nil
}

// target names the one object that is read or patched.
func (j *Job) target(cluster Cluster) (Ref, error) {
	refs, err := j.targets(cluster)
	if err != nil {
		return Ref{}, err
	} else if len(refs) != 1 || refs[0].Name == "" {
		return Ref{}, fmt.Errorf("the action %s needs one object, named by its manifest or by its flags", j.task.Resource.Action)
	}
	return refs[0], nil
}

// targets names the objects of the flags, or else of the manifest. A kind that stands alone has no name.
func (j *Job) targets(cluster Cluster) ([]Ref, error) {
	var refs []Ref
	if len(j.flags.Words) == 0 {
		objects, err := j.objects()
		for _, object := range objects {
			refs = append(refs, RefOf(object))
		}
		return refs, err
	}
	for _, pair := range kindsAndNames(j.flags.Words) {
		kind, err := cluster.Kind(pair[0])
		if err != nil {
			return nil, err
		}
		refs = append(refs, Ref{kind, j.namespace(), pair[1]})
	}
	return refs, nil
}

// kindsAndNames reads KIND/NAME..., or KIND[,KIND]... [NAME]...
func kindsAndNames(words []string) (pairs [][2]string) {
	if strings.Contains(words[0], "/") {
		for _, word := range words {
			kind, name, _ := strings.Cut(word, "/")
			pairs = append(pairs, [2]string{kind, name})
		}
		return pairs
	}
	names := words[1:]
	if len(names) == 0 {
		names = []string{""}
	}
	for kind := range strings.SplitSeq(words[0], ",") {
		for _, name := range names {
			pairs = append(pairs, [2]string{kind, name})
		}
	}
	return pairs
}
