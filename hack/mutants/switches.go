package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// switchVariable names the mutant that a program with switches is to be.
const switchVariable = "WFCONFORM_MUTANT"

// switchboard puts many mutants into one program, as a build takes longer than most of them last.
// Each function that a mutant changes starts with a test for that mutant, and runs the changed body in place of its own.
type switchboard map[string]*wiredFile

// wiredFile is an unchanged file, and the texts to insert into it by their offsets.
type wiredFile struct {
	goFile
	inserts map[int]string
}

// goFile is a file, cut into the parts that a switch treats differently.
type goFile struct {
	text, packageName string
	afterPackage      int
	imports           []string
	functions         []function
	// rest is the other declarations, and the functions' signatures.
	rest []string
}

type function struct {
	results, body string
	bodyStart     int
}

func parseGo(path, text string) (goFile, error) {
	parsed, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	if err != nil {
		return goFile{}, err
	}
	offset := func(position token.Pos) int { return int(position - parsed.FileStart) }
	source := func(node ast.Node) string { return text[offset(node.Pos()):offset(node.End())] }
	file := goFile{text: text, packageName: parsed.Name.Name, afterPackage: offset(parsed.Name.End())}
	for _, imported := range parsed.Imports {
		file.imports = append(file.imports, source(imported))
	}
	for _, declaration := range parsed.Decls {
		if declared, isFunction := declaration.(*ast.FuncDecl); isFunction {
			f := function{body: source(declared.Body), bodyStart: offset(declared.Body.Lbrace) + 1}
			if declared.Type.Results != nil {
				f.results = source(declared.Type.Results)
			}
			file.functions, file.rest = append(file.functions, f), append(file.rest, source(declared.Type))
		} else if declaration.(*ast.GenDecl).Tok != token.IMPORT {
			file.rest = append(file.rest, source(declaration))
		}
	}
	return file, nil
}

// add reports false, and adds nothing, for a mutant that changes more than imports and the bodies of functions.
func (s switchboard) add(id string, changed map[string]string) (bool, error) {
	mutated := map[*wiredFile]goFile{}
	for path, text := range changed {
		file, err := s.open(path)
		if err != nil {
			return false, err
		}
		if mutated[file], err = parseGo(path, text); err != nil || !slices.Equal(file.rest, mutated[file].rest) {
			return false, err
		}
	}
	for file, other := range mutated {
		file.wire(id, other)
	}
	return true, nil
}

func (s switchboard) open(path string) (*wiredFile, error) {
	if s[path] == nil {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file, err := parseGo(path, string(text))
		if err != nil {
			return nil, err
		}
		s[path] = &wiredFile{file, map[int]string{}}
	}
	return s[path], nil
}

func (w *wiredFile) wire(id string, mutated goFile) {
	for _, imported := range mutated.imports {
		if !slices.Contains(w.imports, imported) {
			w.imports = append(w.imports, imported)
			w.inserts[w.afterPackage] += "; import " + imported
		}
	}
	for i, f := range mutated.functions {
		if own := w.functions[i]; f.body != own.body {
			// A function literal gives the body its own results, labels and deferred calls.
			call := fmt.Sprintf("return func() %s %s()", f.results, f.body)
			if f.results == "" {
				call = fmt.Sprintf("func() %s(); return", f.body)
			}
			w.inserts[own.bodyStart] += fmt.Sprintf("\nif activeMutant == %q { %s }\n", id, call)
		}
	}
}

// changed returns the text of each file with its switches, and of one more in each package, which reads the variable.
func (s switchboard) changed() map[string]string {
	texts := map[string]string{}
	for path, file := range s {
		var text strings.Builder
		done := 0
		for _, offset := range slices.Sorted(maps.Keys(file.inserts)) {
			text.WriteString(file.text[done:offset] + file.inserts[offset])
			done = offset
		}
		texts[path] = text.String() + file.text[done:]
		texts[filepath.Join(filepath.Dir(path), "active_mutant.go")] = fmt.Sprintf(
			"package %s\n\nimport \"os\"\n\nvar activeMutant = os.Getenv(%q)\n", file.packageName, switchVariable)
	}
	return texts
}
