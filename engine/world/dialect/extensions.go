package dialect

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// extensionAt looks at one node, not at those within it. It returns the zero Extension for plain POSIX.
func extensionAt(node syntax.Node) Extension {
	switch n := node.(type) {
	case *syntax.ArrayExpr:
		return Extension{Name: "arrays", Unparsable: true}
	case *syntax.CStyleLoop:
		return Extension{Name: "`for (( ))`", Unparsable: true}
	case *syntax.ExtGlob:
		return Extension{Name: "extended patterns", Unparsable: true}
	case *syntax.ProcSubst:
		return Extension{Name: "process substitution", InAsh: true, Unparsable: true}
	case *syntax.ArithmCmd:
		return Extension{Name: "`(( ))`"}
	case *syntax.TestClause:
		return Extension{Name: "`[[ ]]`", InAsh: true}
	case *syntax.LetClause:
		return Extension{Name: "`let`", InAsh: true}
	case *syntax.DeclClause:
		return inDeclaration(n)
	case *syntax.Assign:
		return only(n.Append || n.Index != nil, Extension{Name: "`+=` and `[ ]=` in assignments"})
	case *syntax.FuncDecl:
		return only(n.RsrvWord, Extension{Name: "`function`", InAsh: true, Unparsable: true})
	case *syntax.ForClause:
		return only(n.Select, Extension{Name: "`select`", Unparsable: true})
	case *syntax.BinaryCmd:
		return only(n.Op == syntax.PipeAll, Extension{Name: "`|&`", Unparsable: true})
	case *syntax.CaseItem:
		return only(n.Op != syntax.Break, Extension{Name: "`" + n.Op.String() + "`", Unparsable: true})
	case *syntax.SglQuoted:
		return only(n.Dollar, Extension{Name: "`$' '`", InAsh: true})
	case *syntax.BinaryArithm:
		return only(n.Op == syntax.Pow, Extension{Name: "`**`", InAsh: true})
	case *syntax.UnaryArithm:
		return only(n.Op == syntax.Inc || n.Op == syntax.Dec, Extension{Name: "`++` and `--`", InAsh: true})
	case *syntax.Redirect:
		return inRedirection(n)
	case *syntax.ParamExp:
		return inParameter(n)
	case *syntax.WordIter:
		return inWords(n.Items)
	case *syntax.CallExpr:
		return inCall(n.Args)
	}
	return Extension{}
}

func only(used bool, e Extension) Extension {
	if used {
		return e
	}
	return Extension{}
}

func inDeclaration(n *syntax.DeclClause) Extension {
	variant := n.Variant.Value
	if !slices.Contains([]string{"export", "local", "readonly"}, variant) {
		return Extension{Name: "`" + variant + "`"}
	}
	hasOption := len(n.Args) > 0 && n.Args[0].Name == nil && strings.HasPrefix(n.Args[0].Value.Lit(), "-") && n.Args[0].Value.Lit() != "-p"
	return only(hasOption, Extension{Name: "options of `" + variant + "`"})
}

func inRedirection(n *syntax.Redirect) Extension {
	switch n.Op {
	case syntax.WordHdoc:
		return Extension{Name: "`<<<`", Unparsable: true}
	case syntax.RdrAll, syntax.AppAll:
		return Extension{Name: "`" + n.Op.String() + "`", InAsh: n.Op == syntax.RdrAll}
	}
	return Extension{}
}

func inParameter(n *syntax.ParamExp) Extension {
	switch {
	case n.Index != nil:
		return Extension{Name: "array subscripts"}
	case n.Excl:
		return Extension{Name: "`${!name}`"}
	case n.Exp != nil && strings.ContainsAny(n.Exp.Op.String(), "^,@"):
		return Extension{Name: "`${name" + n.Exp.Op.String() + "}`"}
	case n.Slice != nil:
		return Extension{Name: "`${name:offset}`", InAsh: true}
	case n.Repl != nil:
		return Extension{Name: "`${name/old/new}`", InAsh: true}
	case n.Param == nil:
		return Extension{}
	}
	name := n.Param.Value
	return only(slices.Contains([]string{"RANDOM", "SECONDS", "BASH_REMATCH", "PIPESTATUS"}, name), Extension{Name: "`$" + name + "`", InAsh: name == "RANDOM"})
}

func inWords(words []*syntax.Word) Extension {
	return only(slices.ContainsFunc(words, func(word *syntax.Word) bool {
		split := &syntax.Word{Parts: slices.Clone(word.Parts)}
		syntax.SplitBraces(split)
		return slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool { _, ok := part.(*syntax.BraceExp); return ok })
	}), Extension{Name: "brace expansion"})
}

func inCall(args []*syntax.Word) Extension {
	if e := inWords(args); e.Name != "" || len(args) < 2 {
		return e
	}
	has := func(word string) bool {
		return slices.ContainsFunc(args, func(arg *syntax.Word) bool { return arg.Lit() == word })
	}
	switch args[0].Lit() {
	case "source":
		return Extension{Name: "`source`", InAsh: true}
	case "set":
		return only(has("pipefail"), Pipefail)
	case "trap":
		return only(has("ERR"), Extension{Name: "a trap on ERR", InAsh: true})
	case "[", "test":
		return only(has("=="), Extension{Name: "`==` in a test", InAsh: true})
	case "echo":
		return only(slices.Contains([]string{"-e", "-en", "-ne"}, args[1].Lit()), Extension{Name: "`echo -e`", InAsh: true})
	}
	return Extension{}
}
