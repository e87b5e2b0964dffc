package target

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

// Role says what a file of a target holds.
type Role int

// The roles.
const (
	Description Role = iota
	Manifests
	ChartValues
)

// File is an editable copy of one of a target's files, without its comments.
type File struct {
	// Name is its path in the folder of the copies.
	Name      string
	Role      Role
	Documents []format.Document
	// Lacks names the programs, archives and charts that it needs beside it, and that are not copied.
	Lacks []string
}

// IsBuiltIn reports a target that ships with wfconform, with no file of the user's laid over it.
func (t *Target) IsBuiltIn() bool {
	return len(t.layers) == 0 || isBuiltInLayer(t.layers[len(t.layers)-1])
}

func isBuiltInLayer(layer format.Document) bool {
	_, err := fs.Stat(builtin, layer.Position().File)
	return err == nil
}

// Portable copies the user's files that make up the target, so that they work from one folder of another machine.
// The first is the one to run. What is built in, or below ${engineDir}, stays where it is. The copies still hold secrets.
func (t *Target) Portable() ([]File, error) {
	own := slices.DeleteFunc(slices.Clone(t.layers), isBuiltInLayer)
	slices.Reverse(own)
	c := &copier{target: t, names: map[string]string{}}
	for _, layer := range own {
		name, _ := c.nameFor(layer.Position().File)
		c.files = append(c.files, File{Name: name, Documents: []format.Document{layer.Editable().Uncomment()}})
	}
	for i, layer := range own {
		copied := c.files[i].Documents[0]
		if copied.Remove("engineDir"); i+1 < len(own) {
			copied.Set("extends", format.NewText("./"+c.files[i+1].Name))
		}
		from := origin{path: layer.Position().File}
		c.files[i].Lacks = leaveBehind(copied, from)
		if err := c.takeAlong(copied, from); err != nil {
			return nil, err
		}
	}
	return c.files, nil
}

type copier struct {
	target *Target
	files  []File
	// names are those of the copies, by the paths of the originals.
	names map[string]string
}

// nameFor keeps the last part of a path, which tells nothing of the machine.
func (c *copier) nameFor(file string) (name string, isNew bool) {
	if name, isCopied := c.names[file]; isCopied {
		return name, false
	}
	name = filepath.Base(file)
	isTaken := func(other string) bool { return strings.EqualFold(other, name) }
	for i := 2; slices.ContainsFunc(slices.Collect(maps.Values(c.names)), isTaken); i++ {
		name = fmt.Sprintf("%d-%s", i, filepath.Base(file))
	}
	c.names[file] = name
	return name, true
}

// takeAlong copies the files that a description names, and points it at the copies.
func (c *copier) takeAlong(description format.Document, from origin) error {
	start := description.At("start")
	lists := []format.Document{start.At("manifests"), start.At("install")}
	for _, list := range description.At("setup").Entries() {
		lists = append(lists, list)
	}
	for _, controller := range start.Entries() {
		for _, setting := range controller.At("settings").Entries() {
			lists = append(lists, setting.At("manifests"))
		}
	}
	for _, list := range lists {
		if err := c.copyAll(list, from, Manifests); err != nil {
			return err
		}
	}
	return c.copyAll(start.At("helm", "valuesFiles"), from, ChartValues)
}

// leaveBehind names the engine's files that a description needs, and has it look for them beside itself.
// No secret could be found in a program or an archive.
func leaveBehind(description format.Document, from origin) (names []string) {
	for _, file := range enginesFiles(description, from) {
		if name := file.String(); !strings.HasPrefix(name, "${") && !strings.HasPrefix(name, "/bin/") && !strings.HasPrefix(name, "/usr/bin/") {
			names = append(names, filepath.Base(name))
			file.Fill(func(string) string { return "./" + filepath.Base(name) })
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// enginesFiles finds the paths of programs, archives and charts. A command's bare name is looked up in PATH.
func enginesFiles(description format.Document, from origin) []format.Document {
	paths := []format.Document{description.At("start", "local", "command", "0")}
	for _, action := range description.At("actions").Entries() {
		paths = append(paths, action.At("command", "0"))
	}
	paths = slices.DeleteFunc(paths, func(program format.Document) bool { return !strings.ContainsAny(program.String(), `/\`) })
	helm := description.At("start", "helm")
	chart := Helm{Chart: helm.At("chart").String(), Repository: helm.At("repository").String()}
	if chart.anchor(filepath.Dir(from.path), func(string) string { return "${anywhere}" }); chart.IsLocal() {
		paths = append(paths, helm.At("chart"))
	}
	paths = append(paths, description.At("start", "kustomize"))
	for _, image := range description.At("images").Items() {
		paths = append(paths, image.At("archive"))
		for _, file := range image.At("files").Entries() {
			paths = append(paths, file)
		}
	}
	return slices.DeleteFunc(paths, format.Document.IsNull)
}

func (c *copier) copyAll(list format.Document, from origin, role Role) error {
	for _, item := range list.Items() {
		if strings.HasPrefix(item.String(), "${") {
			continue
		}
		whole := item.String()
		if !filepath.IsAbs(whole) {
			whole = filepath.Join(filepath.Dir(from.path), whole)
		}
		whole = c.target.variables.fill(whole)
		name, isNew := c.nameFor(whole)
		if item.Fill(func(string) string { return name }); isNew {
			if err := c.copy(whole, name, role); err != nil {
				return err
			}
		}
	}
	return nil
}

// copy reads a file, or those of a folder.
func (c *copier) copy(source, name string, role Role) error {
	for _, file := range format.FilesIn(source) {
		text, err := origin{path: file}.text()
		if err != nil {
			return err
		}
		documents, err := Variables{}.parse(file, string(text))
		if err != nil {
			return err
		}
		copied := File{Name: name, Role: role}
		if file != source {
			copied.Name = path.Join(name, filepath.Base(file))
		}
		for _, document := range documents {
			copied.Documents = append(copied.Documents, document.Editable().Uncomment())
		}
		c.files = append(c.files, copied)
	}
	return nil
}

// WithBuilt puts the objects that Kustomize has built in the place of its folder, among the copies of a target's files.
// That folder may draw on any other, and may hold secrets in files of any kind. The target is the one that was installed.
func (t *Target) WithBuilt(files []File) []File {
	const name = "kustomize-build.yaml"
	i := slices.IndexFunc(files, func(file File) bool {
		return file.Role == Description && file.Documents[0].At("start").Has("kustomize")
	})
	if i < 0 || len(t.Start.Manifests) == 0 || t.Start.Manifests[0].objects == nil {
		return files
	}
	built := File{Name: name, Role: Manifests}
	for _, object := range t.Start.Manifests[0].objects {
		document, err := format.From(object.Object)
		if err != nil {
			return files
		}
		document.Fill(strings.NewReplacer(t.variables["imageTag"], "${imageTag}").Replace)
		built.Documents = append(built.Documents, document)
	}
	start := files[i].Documents[0].At("start")
	files[i].Lacks = slices.DeleteFunc(files[i].Lacks, func(lacking string) bool { return "./"+lacking == start.At("kustomize").String() })
	start.Replace("kustomize", "install", format.NewList(name))
	return append(files, built)
}
