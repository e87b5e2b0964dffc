// Package redact keeps secrets out of what a run prints and saves. It learns values, and then
// replaces each with the same word everywhere, so that what was equal stays equal for the judge.
package redact

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	// shortest is the least that is looked for in other text. Below it a value would be found everywhere.
	shortest = 4
	// distinctive is the length from which a value is taken on a guess, and replaced even inside a word.
	distinctive = 8
)

// Secrets is a set of values to hide. The zero value is ready, and safe for concurrent use.
type Secrets struct {
	mutex sync.Mutex
	// words maps each spelling of a secret to what replaces it.
	words map[string]string
	count int
	// longestFirst holds the keys of words, or is nil after a change.
	longestFirst []string
}

// Add learns a value that is known to be secret, in every spelling that a log or a history may give it.
func (s *Secrets) Add(value string) {
	trimmed := strings.TrimSpace(value)
	if len(trimmed) < shortest {
		return
	}
	spellings := []string{trimmed, url.QueryEscape(trimmed), base64.StdEncoding.EncodeToString([]byte(value))}
	for _, escaped := range escapes(trimmed) {
		spellings = append(append(spellings, escaped), escapes(escaped)...)
	}
	for line := range strings.Lines(trimmed) {
		if line = strings.TrimSpace(line); len(line) >= distinctive {
			spellings = append(spellings, line)
		}
	}
	s.remember(append(spellings, withinBase64(trimmed)...))
}

// Suspect learns a value that may be secret, if it is distinctive enough to replace, and no reference to another.
func (s *Secrets) Suspect(value string) {
	isReference := strings.Contains(value, "{{") || strings.HasPrefix(value, "$")
	if len(strings.TrimSpace(value)) >= distinctive && !isReference && !strings.HasPrefix(value, wordPrefix) {
		s.Add(value)
	}
}

const wordPrefix = "redacted-"

func (s *Secrets) remember(spellings []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.words == nil {
		s.words = map[string]string{}
	}
	word, isKnown := s.words[spellings[0]]
	if !isKnown {
		s.count++
		word = fmt.Sprintf("%s%03d", wordPrefix, s.count)
	}
	for _, spelling := range spellings {
		if s.words[spelling] == "" {
			s.words[spelling], s.longestFirst = word, nil
		}
	}
}

// escapes are the ways in which Go and JSON write a text between quotes.
func escapes(text string) []string {
	var plain strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	forHTML, _ := json.Marshal(text)
	quoted := []string{strconv.Quote(text), string(forHTML), strings.TrimSpace(plain.String())}
	for i, each := range quoted {
		quoted[i] = each[1 : len(each)-1]
	}
	return quoted
}

// withinBase64 is what shows of a value inside a larger encoded text, at each of the three alignments.
func withinBase64(value string) []string {
	var spellings []string
	for skipped := range 3 {
		if whole := (len(value) - skipped) / 3 * 3; whole >= distinctive {
			spellings = append(spellings, base64.StdEncoding.EncodeToString([]byte(value[skipped:skipped+whole])))
		}
	}
	return spellings
}

// Hide learns what a text shows by its form alone, and then replaces all that is known.
func (s *Secrets) Hide(text string) string {
	s.Scan(text)
	return s.Replace(text)
}

// Replace replaces all that is known.
func (s *Secrets) Replace(text string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.longestFirst == nil {
		s.longestFirst = slices.SortedFunc(maps.Keys(s.words), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	}
	for _, spelling := range s.longestFirst {
		if len(spelling) >= distinctive {
			text = strings.ReplaceAll(text, spelling, s.words[spelling])
		} else {
			text = ReplaceWhole(text, spelling, s.words[spelling])
		}
	}
	return text
}

// ReplaceWhole replaces a value where it is no part of a longer word or name.
func ReplaceWhole(text, value, replacement string) string {
	if value == "" || !strings.Contains(text, value) {
		return text
	}
	inWord := func(char rune, _ int) bool {
		return unicode.IsLetter(char) || unicode.IsDigit(char) || char == '_' || char == '-'
	}
	var replaced strings.Builder
	for {
		before, after, found := strings.Cut(text, value)
		if replaced.WriteString(before); !found {
			return replaced.String()
		}
		// In quoted text, the n of a line end is no letter.
		done := replaced.String()
		startsWord := !inWord(utf8.DecodeLastRuneInString(done)) || strings.HasSuffix(done, `\n`) || strings.HasSuffix(done, `\t`)
		if text = after; startsWord && !inWord(utf8.DecodeRuneInString(after)) {
			replaced.WriteString(replacement)
		} else {
			replaced.WriteString(value)
		}
	}
}
