package coverage

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// unsaid are the fields that every workflow has, or that other nodes stand for.
	unsaid = []string{"name", "template", "templates", "entrypoint", "image", "command", "source", "tasks", "node", "as", "workflow", "workflowSpec", "url"}
	// closed are those that count as a whole.
	closed = []string{"steps", "inline", "labels", "matchLabels", "nodeSelector", "configMapKeyRef", "sidecars", "initContainers", "podSpecPatch",
		"none", "tar", "zip", "raw", "cache", "volumeMounts", "volumeClaimTemplates", "podDisruptionBudget"}
	// chosen are those whose few values each mean something else.
	chosen = []string{"retryPolicy", "strategy", "failFast", "action", "concurrencyPolicy", "schedules", "verb"}
	// evaluated are those that hold an expression without braces.
	evaluated = []string{"expression"}

	variable = regexp.MustCompile(`\b(?:(?:steps|tasks)(?:\.|\[')([\w-]+)(?:'\])?((?:\.\w+){1,3})|(inputs|workflow|lastRetry)\.(\w+)|item(?:\.\w+)?\b|retries\b)`)
	result   = regexp.MustCompile(`\.[A-Z]\w+|\|\||!`)
	function = regexp.MustCompile(`\?\?|[\w.]+\(|'[A-Z]\w+'`)
)

// appendWords names the fields that are set below a path, and the variables that their texts refer to.
func appendWords(words []string, path string, value any, referred func(step string) string) []string {
	switch value := value.(type) {
	case []any:
		for _, entry := range value {
			words = appendWords(words, path, entry, referred)
		}
	case object:
		for key, inner := range value {
			words = appendField(words, path, key, inner, referred)
		}
	case string:
		field := path[strings.LastIndexByte(path, '.')+1:]
		if isExpression := slices.Contains(evaluated, field) || strings.Contains(value, "{{="); isExpression || strings.Contains(value, "{{") {
			words = appendReferences(words, path, value, isExpression, referred)
		}
	}
	return words
}

func appendField(words []string, path, key string, value any, referred func(string) string) []string {
	if strings.HasSuffix(path, ".hooks") && key != "exit" {
		key = "*"
	}
	if strings.HasSuffix(path, ".parameters") && strings.HasPrefix(path, "step ") || slices.Contains(unsaid, key) {
		return words
	}
	path += "." + key
	if _, isObject := value.(object); !isObject || len(strings.Split(path, ".")) == 2 || slices.Contains(closed, key) || key == "*" || key == "exit" {
		words = append(words, path)
	}
	switch text, _ := value.(string); {
	case slices.Contains(closed, key):
		return words
	case slices.Contains(chosen, key):
		return append(words, fmt.Sprint(path, ": ", value))
	case key == "depends":
		for _, found := range result.FindAllString(text, -1) {
			words = append(words, path+": "+found)
		}
	case key == "withItems":
		list, _ := json.Marshal(value) // It was decoded from JSON.
		return append(words, itemOddities(string(list))...)
	case key == "withParam":
		words = append(words, itemOddities(text)...)
	case (key == "limit" || key == "retries") && fmt.Sprint(value) == "0", key == "count" && text == "0":
		words = append(words, path+": 0")
	}
	return appendWords(words, path, value, referred)
}

func appendReferences(words []string, path, text string, isExpression bool, referred func(string) string) []string {
	form := "a tag of "
	if isExpression {
		form = "an expression of "
		for _, found := range function.FindAllString(text, -1) {
			words = append(words, "an expression with "+strings.TrimSuffix(found, "("))
		}
	}
	for _, match := range variable.FindAllStringSubmatch(text, -1) {
		name := match[0]
		if step, field := match[1], match[2]; step != "" {
			name = "a step's " + strings.TrimPrefix(strings.Replace(field, "parameters.out", "parameters.*", 1), ".")
			if referred != nil {
				words = append(words, "refers to "+referred(step))
			}
		}
		words = append(words, form+name, path+" has a variable")
	}
	return words
}

var (
	oddText = map[string]*regexp.Regexp{
		"empty": regexp.MustCompile(`^$`), "with a quote": regexp.MustCompile(`"`), "with a backslash": regexp.MustCompile(`\\`),
		"with a line end": regexp.MustCompile(`\n`), "with outer spaces": regexp.MustCompile(`^ | $`), "with markup": regexp.MustCompile(`[<&>]`),
		"with a brace": regexp.MustCompile(`[{}]`), "that is a list": regexp.MustCompile(`^\[`), "that is a long number": regexp.MustCompile(`\d{7}|\d\.\d|^0\d`),
		"that is a keyword": regexp.MustCompile(`^(null|true)$`), "beyond ASCII": regexp.MustCompile(`[^\x00-\x7f]`),
	}
	oddItems = map[string]*regexp.Regexp{
		"none": regexp.MustCompile(`^\[\]$`), "maps": regexp.MustCompile(`^\[\{`), "lists": regexp.MustCompile(`.\[`), "with escapes": regexp.MustCompile(`\\`),
		"long numbers": regexp.MustCompile(`\d{7}|\d\.\d`), "with brackets or dots": regexp.MustCompile(`"[^"]*[(.][^"]*"`), "that are equal": regexp.MustCompile(`"a","a"`),
	}
)

func oddities(what, text string) []string { return matching(oddText, what, text) }

func itemOddities(list string) []string { return matching(oddItems, "items:", list) }

func matching(patterns map[string]*regexp.Regexp, what, text string) (words []string) {
	for name, pattern := range patterns {
		if pattern.MatchString(text) {
			words = append(words, what+" "+name)
		}
	}
	return words
}
