package goapi

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// exported gives a line for each thing that another module can name. It only parses, so it sees every platform's files and compiles nothing.
func exported(module fs.FS) ([]string, error) {
	var lines []string
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "internal" || entry.Name() == "testdata" || name != "." && entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil || file.Name.Name == "main" {
			return err
		}
		for _, declaration := range file.Decls {
			for _, line := range declared(declaration) {
				lines = append(lines, path.Dir(name)+": "+line)
			}
		}
		return nil
	})
	slices.Sort(lines)
	return slices.Compact(lines), err
}

func declared(declaration ast.Decl) (lines []string) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if d.Name.IsExported() && d.Recv == nil {
			lines = append(lines, "func "+d.Name.Name+signature(d.Type))
		} else if d.Name.IsExported() && ast.IsExported(strings.TrimPrefix(typeList(d.Recv), "*")) {
			lines = append(lines, fmt.Sprintf("func (%s) %s%s", typeList(d.Recv), d.Name, signature(d.Type)))
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if t, isType := spec.(*ast.TypeSpec); isType && t.Name.IsExported() {
				lines = append(lines, ofType(t)...)
			} else if value, isValue := spec.(*ast.ValueSpec); isValue {
				for _, name := range exportedNames(value.Names) {
					lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s", d.Tok, name, typeOf(value.Type))))
				}
			}
		}
	}
	return lines
}

// ofType gives each field a line, since a struct may grow. An interface is one line, since a new method breaks whoever implements it.
func ofType(t *ast.TypeSpec) []string {
	record, isStruct := t.Type.(*ast.StructType)
	if !isStruct {
		return []string{fmt.Sprintf("type %s %s", t.Name, typeOf(t.Type))}
	}
	lines := []string{fmt.Sprintf("type %s struct", t.Name)}
	for _, field := range record.Fields.List {
		if len(field.Names) == 0 {
			lines = append(lines, fmt.Sprintf("type %s struct, embedded %s", t.Name, typeOf(field.Type)))
		}
		for _, name := range exportedNames(field.Names) {
			lines = append(lines, fmt.Sprintf("type %s struct, %s %s", t.Name, name, typeOf(field.Type)))
		}
	}
	return lines
}

func exportedNames(names []*ast.Ident) []*ast.Ident {
	return slices.DeleteFunc(slices.Clone(names), func(name *ast.Ident) bool { return !name.IsExported() })
}

// signature leaves out the names of parameters, on which no caller depends.
func signature(function *ast.FuncType) string {
	if function.Results == nil {
		return fmt.Sprintf("(%s)", typeList(function.Params))
	}
	return fmt.Sprintf("(%s) (%s)", typeList(function.Params), typeList(function.Results))
}

func typeList(fields *ast.FieldList) string {
	var list []string
	for _, field := range fields.List {
		list = append(list, slices.Repeat([]string{typeOf(field.Type)}, max(len(field.Names), 1))...)
	}
	return strings.Join(list, ", ")
}

func typeOf(expression ast.Expr) string {
	if expression == nil {
		return ""
	}
	return types.ExprString(expression)
}
