package redact

import (
	"io/fs"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/target"
)

// corpus is text that is no secret, and so neither is any piece of it.
type corpus struct {
	text strings.Builder
	// words are in lower case, and lead to where each starts in the text.
	words map[string][]int
}

func (c *corpus) add(texts ...string) {
	if c.words == nil {
		c.words = map[string][]int{}
	}
	for _, text := range texts {
		for at, word := range words(text) {
			word = strings.ToLower(word)
			c.words[word] = append(c.words[word], c.text.Len()+at)
		}
		c.text.WriteString(text + "\n")
	}
}

func (c *corpus) hasWord(word string) bool { return c.words[strings.ToLower(word)] != nil }

// holds reports whether the value stands in the text as it is, and not as a part of a longer word.
func (c *corpus) holds(value string) bool {
	// It can stand only where its rarest word does. The first may also be the end of a word that starts with an escape.
	var places []int
	offset := 0
	for at, word := range words(value) {
		found := c.words[strings.ToLower(word)]
		if found == nil {
			return false
		} else if offset == 0 || len(found) < len(places) {
			places, offset = found, at
		}
	}
	text := c.text.String()
	standsAt := func(from int) bool {
		return from >= 0 && strings.HasPrefix(text[from:], value) && standsAlone(text, from, from+len(value))
	}
	if found := slices.ContainsFunc(places, func(at int) bool { return standsAt(at - offset) }); found || offset > 0 {
		return found
	}
	for from := 0; from <= len(text); from++ {
		found := strings.Index(text[from:], value)
		if found < 0 {
			break
		}
		if from += found; standsAt(from) {
			return true
		}
	}
	return false
}

// published is what wfconform itself makes public: its scenarios, rules and targets, and the API's names.
var published = sync.OnceValue(func() *corpus {
	all := &corpus{}
	for _, files := range []fs.FS{fixtures.FS(), target.BuiltInFiles()} {
		// Embedded files can always be read.
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
			text, _ := fs.ReadFile(files, name)
			all.add(string(text))
			return nil
		})
	}
	for name := range fieldNames() {
		all.add(name)
	}
	all.add(terms, usualWords, remedyWords)
	return all
})

func inWord(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

// words yields each run of letters and digits, with its offset.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := -1
		for i, char := range text {
			if inWord(char) && start < 0 {
				start = i
			} else if !inWord(char) && start >= 0 {
				if !yield(start, text[start:i]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, text[start:])
		}
	}
}

// standsAlone reports whether a span of a text neither starts nor ends inside a word or a number.
func standsAlone(text string, from, to int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:from])
	first, _ := utf8.DecodeRuneInString(text[from:to])
	last, _ := utf8.DecodeLastRuneInString(text[from:to])
	after, _ := utf8.DecodeRuneInString(text[to:])
	if isDecimalPoint(text, from-1) || isDecimalPoint(text, to) {
		return false
	}
	return (!inWord(before) || !inWord(first) || followsEscape(text, from)) && (!inWord(last) || !inWord(after))
}

func isDecimalPoint(text string, at int) bool {
	return at > 0 && at+1 < len(text) && text[at] == '.' && isNumber(text[at-1:at]) && isNumber(text[at+1:at+2])
}

// escapes are how quoted text, a URL and a terminal spell a character with letters, by their start and whole length.
var escapes = []struct {
	start  string
	length int
}{{`\`, len(`\n`)}, {`\x`, len(`\x1b`)}, {`\u`, len(`\u003c`)}, {"%", len("%20")}, {"\x1b[", len("\x1b[0m")}, {"\x1b[", len("\x1b[31m")}}

func followsEscape(text string, at int) bool {
	for _, escape := range escapes {
		if at >= escape.length && strings.HasPrefix(text[at-escape.length:], escape.start) {
			return true
		}
	}
	return false
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }
