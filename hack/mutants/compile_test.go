package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"testing"
)

// checker finds what would keep a mutant from building, such as an import that an edit leaves unused, in far less time than a build.
type checker struct {
	positions *token.FileSet
	importer  types.Importer
	// sources lists the files of each package, by its folder.
	sources map[string][]string
}

func newChecker(t *testing.T, root string) checker {
	output, err := outputOf(bench{root: root}.command(t.Context(), "go", "list", "-buildvcs=false", "-export", "-deps", "-json=ImportPath,Dir,Export,GoFiles", "./engine/internal/..."))
	if err != nil {
		t.Fatal(err)
	}
	c, exports := checker{positions: token.NewFileSet(), sources: map[string][]string{}}, map[string]string{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var listed struct {
			ImportPath, Dir, Export string
			GoFiles                 []string
		}
		if err := decoder.Decode(&listed); err != nil {
			t.Fatal(err)
		}
		exports[listed.ImportPath], c.sources[listed.Dir] = listed.Export, listed.GoFiles
	}
	c.importer = importer.ForCompiler(c.positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	return c
}

// check type-checks each changed file within its package.
func (c checker) check(changed map[string]string) (err error) {
	folders := map[string]bool{}
	for file := range changed {
		folders[filepath.Dir(file)] = true
	}
	for folder := range folders {
		err = errors.Join(err, c.checkPackage(folder, changed))
	}
	return err
}

func (c checker) checkPackage(folder string, changed map[string]string) (problems error) {
	var files []*ast.File
	for _, name := range c.sources[folder] {
		file, err := c.parse(filepath.Join(folder, name), changed)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: c.importer, Error: func(err error) {
		if problem, ok := errors.AsType[types.Error](err); !ok || changed[c.positions.Position(problem.Pos).Filename] != "" {
			problems = errors.Join(problems, err)
		}
	}}
	_, _ = config.Check(folder, c.positions, files, nil) // its errors have gone to Error
	return problems
}

// parse drops the function bodies of an unchanged file, which saves most of the work.
func (c checker) parse(path string, changed map[string]string) (*ast.File, error) {
	if text, edited := changed[path]; edited {
		return parser.ParseFile(c.positions, path, text, parser.SkipObjectResolution)
	}
	file, err := parser.ParseFile(c.positions, path, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return file, nil
}
