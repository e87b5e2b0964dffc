package generate

import (
	"fmt"
	"regexp"
	"strings"
)

// shape is what a place can take.
type shape int

const (
	// text is anything, and word is what a label or a bare condition can hold.
	text shape = iota
	word
	list
	count
)

// literal draws a value. Half of the texts are awkward for JSON, a shell, a tag or a name.
func (g *grower) literal(wanted shape) string {
	switch {
	case wanted == count:
		return oneOf(g, "0", "1", "1", "2")
	case wanted == list && g.oneIn(2):
		return oneOf(g, `["a","b"]`, `["a","b"]`, `["a"]`, `[]`, `[{"k":"a"},{"k":"b"}]`)
	case wanted == list:
		return oneOf(g, `[0,1]`, `["a","a"]`, `["","b"]`, `[true]`, `[1.5,1000000]`, `[12345678901234567]`, `[["a"],[]]`, `[{"k":1000000}]`, `[{"k":{"n":"a"}}]`,
			`[{"k":["a"]}]`, `[{"k":""}]`, `[{}]`, `["a b","a.b"]`, `["(a)"]`, `["say \"a\""]`, `["a\\b"]`, `["a\nb"]`, `["<&>"]`, `[{"k":"say \"a\""}]`, `["é"]`)
	case wanted == word || g.oneIn(2):
		return oneOf(g, "a", "a", "b", "0")
	}
	return oneOf(g, "", "", " a ", "a b", `say "a"`, "it's", `a\b`, "a\nb", "a\n", "<&>", "é", "null", "true", "007", "1.50", "1000000",
		`["a","b"]`, `[]`, `{"k":"a"}`, `"a"`, "}}", "%s", "a,b")
}

// likelyValue is one that a variable often has.
func (g *grower) likelyValue(variable string) string {
	switch {
	case strings.HasSuffix(variable, "status"):
		return oneOf(g, "Succeeded", "Failed", "Skipped")
	case strings.HasSuffix(variable, "exitCode"), variable == "retries":
		return oneOf(g, "0", "1")
	}
	return oneOf(g, "a", "b")
}

// tag refers to a variable in one of the ways that give a value of a shape.
func (g *grower) tag(variable string, wanted shape) string {
	if g.oneIn(2) {
		return "{{" + variable + "}}"
	}
	name := g.inExpression(variable)
	forms := []string{"{{ " + variable + " }}", "{{=" + name + "}}", "{{=" + name + "}}"}
	switch wanted {
	case text:
		forms = append(forms, "<{{"+variable+"}}>", `{"k":"{{`+variable+`}}"}`, fmt.Sprintf("{{%s}}-{{=%s}}", variable, name), "{{="+name+" ?? 'none'}}",
			"{{=toJson("+name+")}}", "{{=string("+name+") + '!'}}", "{{="+name+" == 'a' ? 'yes' : 'no'}}", "{{=sprig.default('none', "+name+")}}")
	case list:
		forms = append(forms, "{{=toJson(jsonpath("+name+", '$'))}}", "{{=toJson(["+name+"])}}", "{{="+name+" ?? '[]'}}")
	case count:
		forms = append(forms, "{{=asInt("+name+")}}")
	}
	return oneOf(g, forms...)
}

var member = regexp.MustCompile(`^(steps|inputs\.parameters|workflow\.parameters)\.([^.]+)`)

// inExpression spells a variable with dots, or with brackets.
func (g *grower) inExpression(variable string) string {
	if g.oneIn(3) {
		return member.ReplaceAllString(variable, "$1['$2']")
	}
	return variable
}
