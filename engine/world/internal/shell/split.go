package shell

import (
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// The library treats every character of IFS as a blank, and so loses the empty field of a,,b. This file splits where that matters.

const blanks = " \t\n"

// valuePrefix starts the name of a parameter whose value is the rest of that name.
const valuePrefix = "="

// split cuts text into at most n fields, or into all of them if n is 0.
func split(text, ifs string, n int) (fields []string) {
	isBlank := func(r rune) bool { return strings.ContainsRune(blanks, r) && strings.ContainsRune(ifs, r) }
	for text = strings.TrimFunc(text, isBlank); text != ""; {
		end := strings.IndexAny(text, ifs)
		if end < 0 {
			return append(fields, text)
		}
		rest := strings.TrimLeftFunc(text[end:], isBlank)
		if r, size := utf8.DecodeRuneInString(rest); strings.ContainsRune(ifs, r) {
			rest = strings.TrimLeftFunc(rest[size:], isBlank)
		}
		if len(fields) == n-1 && rest != "" {
			return append(fields, text)
		}
		fields, text = append(fields, text[:end]), rest
	}
	return fields
}

// splitBare replaces each word that is just $name or $(command) by a word for each of its fields.
func (s *shell) splitBare(words []*syntax.Word) (result []*syntax.Word) {
	ifs := s.get("IFS").Str
	if strings.Trim(ifs, blanks) == "" {
		return words
	}
	for _, word := range words {
		_, bare := word.Parts[0].(*syntax.CmdSubst)
		if e, ok := word.Parts[0].(*syntax.ParamExp); ok {
			bare = e.Param != nil && e.Index == nil && e.Exp == nil && e.Names == 0 && !strings.Contains("@*", e.Param.Value)
		}
		if !bare || len(word.Parts) > 1 {
			result = append(result, word)
			continue
		}
		for _, field := range split(expandWith(s, expand.Literal, word), ifs, 0) {
			var part syntax.WordPart = &syntax.SglQuoted{}
			if field != "" { // As a parameter, it is still matched against file names.
				part = &syntax.ParamExp{Param: &syntax.Lit{Value: valuePrefix + field}}
			}
			result = append(result, &syntax.Word{Parts: []syntax.WordPart{part}})
		}
	}
	return result
}
