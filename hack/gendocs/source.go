package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

const module = "github.com/wfconform/wfconform"

// source is what reflection cannot tell of the harness's types. Its keys are `package/path.Type`, with `.Field` for a field's comment.
type source struct {
	comments map[string]string
	// constants are the values that a named string type is given.
	constants map[string][]string
}

func keyOf(t reflect.Type) string { return t.PkgPath() + "." + t.Name() }

func readSource(root string) (source, error) {
	s := source{map[string]string{}, map[string][]string{}}
	return s, filepath.WalkDir(filepath.Join(root, "harness"), func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		dir, err := filepath.Rel(root, filepath.Dir(name))
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok {
				s.add(path.Join(module, filepath.ToSlash(dir))+".", group)
			}
		}
		return err
	})
}

func (s source) add(prefix string, group *ast.GenDecl) {
	sentence := func(doc *ast.CommentGroup) string { return strings.Join(strings.Fields(doc.Text()), " ") }
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.comments[prefix+spec.Name.Name] = sentence(group.Doc)
			if structure, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					for _, name := range field.Names {
						s.comments[prefix+spec.Name.Name+"."+name.Name] = sentence(field.Doc)
					}
				}
			}
		case *ast.ValueSpec:
			named, isNamed := spec.Type.(*ast.Ident)
			for _, value := range spec.Values {
				if literal, ok := value.(*ast.BasicLit); ok && isNamed && group.Tok == token.CONST && literal.Kind == token.STRING {
					text, _ := strconv.Unquote(literal.Value)
					s.constants[prefix+named.Name] = append(s.constants[prefix+named.Name], text)
				}
			}
		}
	}
}
