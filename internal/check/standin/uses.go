package standin

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

var (
	brackets = regexp.MustCompile(`\??\.?\[\\?['"]([\w-]+)\\?['"]\]`)
	// variable has, as its groups: a parameter; a step and what it gives; the item and its field.
	variable = regexp.MustCompile(`\b(?:(?:inputs|workflow|workflow\.outputs)\.parameters\.([\w-]+)|(?:steps|tasks)\.([\w-]+)\.outputs\.(result|parameters(?:\.[\w-]+)?)|(item)\b(?:\.([\w-]+))?)`)
	// jsonPath and jsonField read a part of the variable in their first group.
	jsonPath  = regexp.MustCompile(`jsonpath\(\s*([\w.-]+)\s*,\s*['"]\$((?:\.[\w-]+)*)`)
	jsonField = regexp.MustCompile(`(?i)fromJson\(\s*([\w.-]+)\s*\)((?:\.[\w-]+)+)`)

	expressionTag = regexp.MustCompile(`(?s)\{\{=(.*?)\}\}`)
	plainTag      = regexp.MustCompile(`['"]?\{\{[^{}]*\}\}['"]?`)
	clauseEnd     = regexp.MustCompile(`&&|\|\||\band\b|\bor\b`)
	literal       = regexp.MustCompile(`'([^']*)'|"([^"]*)"|([\w./-]+)`)
	number        = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
)

// dotted turns steps['a'].x into steps.a.x.
func dotted(code string) string {
	return strings.ReplaceAll(brackets.ReplaceAllString(code, ".$1"), "?.", ".")
}

// place is where a text stands: in a step of a template, or with neither.
type place struct {
	*Values
	template Object
	step     string
}

// learn notes what a spec does with its values.
func (v *Values) learn(spec Object) {
	place{Values: v}.learnCall(spec)
	EachTemplate(spec, func(_ string, template Object) {
		here := place{Values: v, template: template}
		for _, part := range []string{"inputs", "outputs"} {
			for _, parameter := range Objects(at(template, part)["parameters"]) {
				own, from := Parameter(text(parameter["name"])), at(parameter, "valueFrom")
				if global := text(parameter["globalName"]); global != "" {
					v.pass(own, Parameter(global))
				}
				here.flow(text(parameter["value"])+text(parameter["default"])+text(from["parameter"]), own)
				if code := text(from["expression"]); code != "" {
					here.flow("{{="+code+"}}", own)
				}
			}
		}
		for _, output := range Objects(at(template, "outputs")["artifacts"]) {
			here.compare(text(output["fromExpression"]), true)
		}
		for _, step := range stepsOf(template) {
			place{v, template, text(step["name"])}.learnStep(step)
		}
		here.flow(tagsIn(withoutCalls(template)), "")
		for _, field := range []any{at(template, "suspend")["duration"], template["timeout"], template["activeDeadlineSeconds"], at(template, "retryStrategy")["limit"]} {
			here.read(text(field))
		}
	})
}

func withoutCalls(template Object) Object {
	rest := maps.Clone(template)
	delete(rest, "steps")
	delete(rest, "dag")
	return rest
}

func (p place) learnCall(call Object) {
	for _, each := range append(hooksOf(call), call) {
		p.compare(text(each["expression"]), true)
		for _, argument := range Objects(at(each, "arguments")["parameters"]) {
			p.flow(text(argument["value"]), Parameter(text(argument["name"])))
		}
	}
}

func (p place) learnStep(step Object) {
	p.pass(Result(cmp.Or(text(step["template"]), text(at(step, "templateRef")["template"]), p.step)), stepResult(p.step))
	p.learnCall(step)
	when := text(step["when"])
	p.compare(expressionTag.ReplaceAllString(when, "$1"), expressionTag.MatchString(when))
	p.flow(when, "")
	p.flow(encode(step["withItems"]), item(p.step))
	for _, inner := range format.Within(step["withSequence"]) {
		for _, key := range p.keysIn(text(inner)) {
			p.need(key).literals = appendNew(p.need(key).literals, "2", "0")
		}
	}
	for _, match := range variable.FindAllStringSubmatch(dotted(encode(step)), -1) {
		if field := match[5]; field != "" {
			p.need(item(p.step)).fields[field] = itemField(p.step, field)
		}
	}
	p.learnList(dotted(strings.TrimSpace(text(step["withParam"]))))
}

// learnList takes a withParam. The outputs of another loop are a list already, of which each of its instances gives one element.
func (p place) learnList(list string) {
	match := variable.FindStringSubmatch(list)
	if match == nil || !strings.HasPrefix(list, "{{") {
		p.read(list)
		return
	}
	producer := named([]any{p.template["steps"], at(p.template, "dag")["tasks"]}, match[2])
	switch loops := producer["withItems"] != nil || producer["withParam"] != nil || producer["withSequence"] != nil; {
	case loops && match[3] == "parameters":
		for field, key := range p.need(item(p.step)).fields {
			p.pass(Parameter(field), key)
		}
	case loops:
		p.pass(p.keyOf(match), item(p.step))
	default:
		p.need("list " + item(p.step)).items = item(p.step)
		p.flow(list, "list "+item(p.step))
	}
}

func (p place) keyOf(match []string) Key {
	switch output, isParameter := strings.CutPrefix(match[3], "parameters."); {
	case match[1] != "":
		return Parameter(match[1])
	case isParameter:
		return Parameter(output)
	case match[2] != "":
		return stepResult(match[2])
	case match[5] != "":
		return itemField(p.step, match[5])
	}
	return item(p.step)
}

// keysIn lists the values that a text reads. Where it reads a part of some JSON, that part is the value.
func (p place) keysIn(code string) (keys []Key) {
	code = dotted(code)
	for _, part := range slices.Concat(jsonPath.FindAllStringSubmatch(code, -1), jsonField.FindAllStringSubmatch(code, -1)) {
		if match := variable.FindStringSubmatch(part[1]); match != nil {
			key := p.keyOf(match)
			for _, field := range strings.Split(part[2], ".")[1:] {
				inner := Key("part " + string(key) + "." + field)
				p.need(key).fields[field], key = inner, inner
			}
			keys, code = append(keys, key), strings.Replace(code, part[0], "", 1)
		}
	}
	for _, match := range variable.FindAllStringSubmatch(code, -1) {
		keys = append(keys, p.keyOf(match))
	}
	return keys
}

// read notes that the values in a text matter.
func (p place) read(code string) {
	for _, key := range p.keysIn(code) {
		p.need(key)
	}
}

// flow notes that the values in a text are passed on, unless to is empty. Those in its expressions matter in any case.
func (p place) flow(written string, to Key) {
	for _, match := range expressionTag.FindAllStringSubmatch(written, -1) {
		p.read(match[1])
		if condition, _, isChoice := strings.Cut(match[1], " ? "); isChoice {
			p.compare(condition, true)
			written = strings.Replace(written, condition, "", 1)
		}
	}
	for _, key := range p.keysIn(written) {
		if to != "" {
			p.pass(key, to)
		}
	}
}

// compare gives the values in each clause of a condition its literals, and others beside them. In an expression a bare word is none.
func (p place) compare(condition string, isExpression bool) {
	for _, clause := range clauseEnd.Split(condition, -1) {
		rest := variable.ReplaceAllString(jsonPath.ReplaceAllString(dotted(plainTag.ReplaceAllString(clause, " ")), "'"), " ")
		var literals []string
		for _, match := range literal.FindAllStringSubmatch(strings.ReplaceAll(rest, "'')", ")"), -1) {
			word := match[1] + match[2] + match[3]
			isValue := match[3] == "" || number.MatchString(word) || word == "true" || word == "false" || !isExpression && !strings.EqualFold(word, "in")
			if isValue && !strings.Contains(word, "{{") {
				literals = append(literals, word)
			}
		}
		for _, key := range p.keysIn(clause) {
			p.need(key).literals = appendNew(p.need(key).literals, around(literals, clause)...)
		}
	}
}

// around adds to the literals of a clause the values that should give it the other outcome.
func around(literals []string, clause string) []string {
	switch {
	case literals == nil && strings.ContainsAny(clause, "=<>"):
		return []string{plainValue, "2", "1000000"}
	case literals == nil:
		return []string{"true", "false"}
	}
	var all []string
	for _, word := range literals {
		if strings.Contains(clause, "~") || strings.Contains(clause, "matches") {
			word, _, _ = strings.Cut(strings.Trim(strings.ReplaceAll(word, ".*", ""), "^$()"), "|")
		}
		all = append(all, word)
	}
	switch value, err := strconv.ParseFloat(all[0], 64); {
	case err == nil && number.MatchString(all[0]):
		return append(all, strconv.FormatFloat(value+1, 'f', -1, 64), strconv.FormatFloat(max(value-1, min(value, 0)), 'f', -1, 64))
	case all[0] == "true" || all[0] == "false":
		return append(all, "true", "false")
	}
	return append(all, "other")
}
