package check

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/check/standin"
)

// Input is the manifests of some files.
type Input struct {
	// Subjects each get a row, in the order of the files.
	Subjects []*Subject
	// named has the templates and ConfigMaps, by kind and name.
	named map[[2]string][]*Subject
}

// Subject is a workflow of any kind, or a file that cannot be read.
type Subject struct {
	Position   format.Position
	Kind, Name string
	// Err says why it cannot be checked.
	Err error

	document  format.Document
	manifest  standin.Object
	namespace string
	notes     []string
}

var subjectKinds = []string{history.KindWorkflow, history.KindCronWorkflow, standin.NamespacedTemplate, standin.ClusterTemplate}

// Read takes files, folders with all that is below them, and - for standard input. Only having no workflow at all is an error.
func Read(paths []string, stdin io.Reader) (*Input, error) {
	in := &Input{named: map[[2]string][]*Subject{}}
	seen := map[string]bool{}
	read := func(file string, isNamed bool) {
		if identity, _ := filepath.Abs(file); !seen[identity] { // Without a working folder, reading fails too.
			seen[identity] = true
			in.readFile(file, isNamed)
		}
	}
	for _, path := range paths {
		if path == "-" {
			documents, err := format.Read("standard input", stdin)
			in.add("standard input", documents, err, true)
		} else if info, err := os.Stat(path); err != nil || !info.IsDir() {
			read(path, true)
		} else {
			in.readFolder(path, func(file string) { read(file, false) })
		}
	}
	if len(in.Subjects) == 0 {
		return nil, fmt.Errorf("there is no Workflow, CronWorkflow or WorkflowTemplate in %s", strings.Join(paths, ", "))
	}
	return in, nil
}

func (in *Input) readFolder(folder string, read func(file string)) {
	_ = fs.WalkDir(format.FollowLinks(os.DirFS(folder)), ".", func(name string, entry fs.DirEntry, err error) error { // The function fails for nothing.
		switch file := filepath.Join(folder, name); {
		case err != nil:
			in.refuse(format.Position{File: file}, err)
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.Type()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0: // Opening it might wait for ever.
		case !entry.IsDir() && format.IsDocumentFile(name):
			read(file)
		}
		return nil
	})
}

func (in *Input) readFile(file string, isNamed bool) {
	documents, err := format.ReadFile(file)
	if _, isMalformed := errors.AsType[format.Problems](err); isMalformed && !isNamed && !mayHoldWorkflow(file) {
		return
	}
	in.add(file, documents, err, isNamed)
}

// mayHoldWorkflow spares a folder's other files, such as those of a Helm chart, a row of their own.
func mayHoldWorkflow(file string) bool {
	f, err := os.Open(file)
	if err != nil {
		return true
	}
	defer func() { _ = f.Close() }() // It was only read.
	text, err := format.ReadText(file, f)
	return err != nil || bytes.Contains(text, []byte("argoproj.io")) || bytes.Contains(text, []byte(history.KindWorkflow))
}

func (in *Input) refuse(at format.Position, err error) {
	in.Subjects = append(in.Subjects, &Subject{Position: at, Err: err})
}

func (in *Input) add(file string, documents []format.Document, err error, isNamed bool) {
	if err == nil && len(documents) == 0 && isNamed {
		err = errors.New("the file is empty")
	}
	if err != nil {
		in.refuse(format.Position{File: file}, err)
		return
	}
	for _, d := range documents {
		kind, version := d.Kind(), d.APIVersion()
		isOurs, near := strings.HasPrefix(version, "argoproj.io/"), format.Suggest(kind, subjectKinds)
		switch isSubject := slices.Contains(subjectKinds, kind); {
		case isSubject && version == schema.WorkflowAPI, kind == "ConfigMap" && version == "v1":
			in.addManifest(d, isSubject)
		case isSubject && (isOurs || version == ""):
			in.refuse(d.Position(), fmt.Errorf("a %s needs `apiVersion: %s`", kind, schema.WorkflowAPI))
		case kind == "" && (isNamed || isOurs || d.At("spec").Has("templates")):
			in.refuse(d.Position(), errors.New("the document has no `kind`"))
		case isOurs && (near != "" || d.At("spec").Has("entrypoint")):
			in.refuse(d.Position(), fmt.Errorf("unknown kind %q%s", kind, near))
		}
	}
}

func (in *Input) addManifest(d format.Document, isSubject bool) {
	metadata := d.At("metadata")
	s := &Subject{
		Position: d.Position(), Kind: d.Kind(), document: d, namespace: metadata.At("namespace").String(),
		Name: cmp.Or(metadata.At("name").String(), metadata.At("generateName").String(), "unnamed"),
	}
	// An engine passes over a field that it does not know, and the reference engine would refuse it.
	d = d.Editable()
	schema.Manifest(d.APIVersion(), d.Kind()).Walk(d, nil, func(object format.Document, known schema.Schema) {
		for key, value := range object.Entries() {
			if name := key.String(); !known.Has(name) && !value.IsEmpty() && known.Name() != "meta.v1.ObjectMeta" {
				s.notes = append(s.notes, fmt.Sprintf("the unknown field %q is left out%s", name, format.Suggest(name, known.Fields())))
			}
		}
		object.Remove(slices.DeleteFunc(object.Keys(), known.Has)...)
	})
	if object, err := schema.ReadManifest(d); err != nil {
		s.Err = err
	} else if s.manifest = object.Object; !object.IsList() {
		if s.manifest["metadata"] == nil {
			s.manifest["metadata"] = standin.Object{}
		}
		object.SetName(strings.TrimSuffix(s.Name, "-"))
	}
	if key := [2]string{s.Kind, s.Name}; s.Err == nil {
		in.named[key] = append(in.named[key], s)
	}
	if isSubject {
		in.Subjects = append(in.Subjects, s)
	}
}

// find returns the manifest that a subject means by a name. Of several it takes that of its namespace, and then the nearest file.
func (in *Input) find(from *Subject, kind, name string) *Subject {
	all := in.named[[2]string{kind, name}]
	if all == nil {
		return nil
	}
	nearness := func(s *Subject) (shared int) {
		own, other := from.Position.File, s.Position.File
		for shared < min(len(own), len(other)) && own[shared] == other[shared] {
			shared++
		}
		if own != other {
			shared = strings.LastIndexByte(own[:shared], filepath.Separator)
		}
		if from.namespace != "" && from.namespace == s.namespace {
			shared += len(own) + 2
		}
		return shared
	}
	return slices.MaxFunc(all, func(a, b *Subject) int { return nearness(a) - nearness(b) })
}

func (in *Input) holders(kind string) (names []string) {
	for _, s := range in.Subjects {
		if s.Kind == kind {
			names = appendNew(names, s.Name)
		}
	}
	return names
}
