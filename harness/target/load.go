package target

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/target/lines"
)

//go:embed builtin
var builtin embed.FS

// BuiltInFiles holds the built-in targets and their manifests.
func BuiltInFiles() fs.FS { return builtin }

// Options are what the command line adds to a target file.
type Options struct {
	// Bin is the folder of wfconform's programs, and SuiteVersion their version.
	Bin, SuiteVersion string
	// EngineDir is the folder of the engine's programs. Default: the file's.
	EngineDir string
	// Version replaces the file's. Default: keep that.
	Version string
	// Line replaces the file's. Default: keep that.
	Line string
}

// Load reads a built-in target, by its name, or a file, with all that it extends.
func Load(name string, options Options) (*Target, error) {
	t, err := load(locate(name, "."), nil)
	if err != nil {
		return nil, err
	}
	t.variables = Variables{"dollar": "$", "bin": options.Bin, "suiteVersion": options.SuiteVersion, "reactionTime": t.Reaction().String()}
	if dir := cmp.Or(options.EngineDir, t.EngineDir); dir != "" {
		if t.variables["engineDir"], err = filepath.Abs(dir); err != nil {
			return nil, err
		}
	}
	if t.Version = t.variables.fill(t.Version); options.Version != "" {
		t.Version = options.Version
	}
	release, _ := t.release() // A version that is no release gets the oldest line.
	t.Line = cmp.Or(options.Line, t.Line, lines.Of(release).Name)
	if _, err := lines.Named(t.Line); err != nil {
		return nil, err
	}
	t.variables["instanceID"] = t.Overlay.Labels[replay.Prefix+"controller-instanceid"]
	t.variables["controllerNamespace"] = localNamespace
	t.variables["imageTag"] = t.imageTag()
	if t.Name == "" {
		return nil, fmt.Errorf("%s: the target needs a name", name)
	}
	if t.Start.Helm != nil && t.Start.Helm.Chart == "" {
		return nil, fmt.Errorf("%s: start.helm needs a chart", name)
	}
	return t, t.checkVersion()
}

// origin is where a target file is.
type origin struct {
	path      string
	isBuiltin bool
}

func locate(name, dir string) origin {
	if slices.Contains(builtinNames(), name) {
		return origin{path.Join("builtin", name, "target.yaml"), true}
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	return origin{path: name}
}

func builtinNames() []string {
	var names []string
	entries, _ := builtin.ReadDir("builtin")
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (o origin) documents() ([]format.Document, error) {
	text, err := o.text()
	if err != nil {
		return nil, err
	}
	return format.Parse(o.path, text)
}

func load(from origin, extenders []string) (*Target, error) {
	dir, err := filepath.Abs(filepath.Dir(from.path))
	if err != nil {
		return nil, err
	}
	identity := filepath.Join(dir, filepath.Base(from.path))
	if slices.Contains(extenders, identity) {
		return nil, fmt.Errorf("%s: the target extends itself", from.path)
	}
	documents, err := from.documents()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no target %q: give a file, or one of %s", from.path, strings.Join(builtinNames(), ", "))
	} else if err != nil {
		return nil, err
	}
	const needs = "a target file is one document, with `apiVersion: " + APIVersion + "` and `kind: " + Kind + "`"
	switch {
	case len(documents) == 0:
		return nil, fmt.Errorf("%s: the file is empty; %s", from.path, needs)
	case documents[0].Kind() != Kind:
		return nil, fmt.Errorf("%s: the kind is %q; %s", documents[0].At("kind").Position(), documents[0].Kind(), needs)
	case len(documents) > 1:
		return nil, fmt.Errorf("%s: a second document; %s", documents[1].Position(), needs)
	}
	t, err := decode(documents[0])
	if err != nil {
		return nil, err
	}
	t.anchor(from, dir)
	t.layers = documents
	if t.Extends == "" {
		return t, nil
	}
	base, err := load(locate(t.Extends, filepath.Dir(from.path)), append(extenders, identity))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", documents[0].At("extends").Position(), err)
	}
	base.extend(t)
	return base, nil
}

// anchor ties the file's relative paths to its own folder, before another file extends it.
func (t *Target) anchor(from origin, dir string) {
	lists := [][]Source{t.Setup.CRDs, t.Setup.Cluster, t.Setup.Namespace, t.Start.Manifests, t.Start.Install}
	if t.Start.Helm != nil {
		lists = append(lists, t.Start.Helm.ValuesFiles)
	}
	for _, setting := range t.Settings() {
		lists = append(lists, setting.Manifests)
	}
	for _, sources := range lists {
		for i := range sources {
			sources[i].from = from
		}
	}
	absolute := func(file string) string {
		if strings.HasPrefix(file, "${") || filepath.IsAbs(file) {
			return file
		}
		// The folder's name is not the file's text, so nothing in it is a reference.
		return filepath.Join(strings.ReplaceAll(dir, "${", "${dollar}{"), file)
	}
	if t.EngineDir != "" && !filepath.IsAbs(t.EngineDir) {
		t.EngineDir = filepath.Join(dir, t.EngineDir)
	}
	if t.Start.Kustomize != "" {
		t.Start.Kustomize = absolute(t.Start.Kustomize)
	}
	if t.Start.Helm != nil {
		t.Start.Helm.anchor(dir, absolute)
	}
	for i, image := range t.Images {
		if image.Archive != "" {
			t.Images[i].Archive = absolute(image.Archive)
		}
		for inside, file := range image.Files {
			image.Files[inside] = absolute(file)
		}
	}
	for _, command := range t.commands() {
		// A bare name is looked up in PATH.
		if len(command) > 0 && strings.ContainsAny(command[0], `/\`) {
			command[0] = absolute(command[0])
		}
	}
}

func (t *Target) commands() [][]string {
	var commands [][]string
	if t.Start.Local != nil {
		commands = append(commands, t.Start.Local.Command)
	}
	for _, action := range t.Actions {
		commands = append(commands, action.Command)
	}
	return commands
}
