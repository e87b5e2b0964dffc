// Package redact keeps an installation's values out of what a run prints and saves. Of a recorded object it keeps what
// the scenario wrote and what the judge reads. Every other value gets a stand-in, which then replaces it in all text too.
package redact

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/store"
)

const (
	// distinctive is the length from which a value, or a piece of one, is replaced even inside a word.
	distinctive = 8
	// shortestPart is the least word of a value that is replaced where it stands without the rest.
	shortestPart = 3
)

// Secrets is the set of a run's hidden values. The zero value is ready, and safe for concurrent use.
type Secrets struct {
	mutex    sync.Mutex
	standIns map[string]string
	sought   map[string]bool
	// spellings are those of the sought values, longest first, by their first bytes: `distinctive` of them, or else two.
	spellings map[string][]spelling
	// parts leads from a short word of a value, or any distinctive piece of a long one, to the value.
	parts map[string]string
	// shown is the run's own text, such as its command line.
	shown corpus
	// engineImages are those whose logs are kept.
	engineImages []string
	// ownStore is where the harness's store is, if the run has one.
	ownStore *store.Place
	// meanings saves matching a path again.
	meanings map[string]meaning
}

type spelling struct{ text, value string }

// Show says that the run itself prints these texts, so that a variable with the same value does not hide them.
func (s *Secrets) Show(texts ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.shown.add(texts...)
}

// revision grows whenever a text could come out otherwise than before.
func (s *Secrets) revision() int { return len(s.sought) + len(s.parts) + s.shown.text.Len() }

func (s *Secrets) standIn(value string) string {
	if s.standIns == nil {
		s.standIns, s.sought, s.spellings, s.parts = map[string]string{}, map[string]bool{}, map[string][]spelling{}, map[string]string{}
	}
	if s.standIns[value] == "" {
		s.standIns[value] = history.StandIn(len(s.standIns) + 1)
	}
	return s.standIns[value]
}

var lengthOfTime = regexp.MustCompile(`^(\d{1,3}(ms|s|m|h)){1,3}$`)

// seek has a value replaced in text from now on, however it is spelt.
func (s *Scope) seek(value string) {
	trimmed := strings.TrimSpace(value)
	// One character or a length of time is in every text, and has too few values to be a secret.
	if s.standIn(value); len(trimmed) < 2 || lengthOfTime.MatchString(trimmed) || s.sought[value] {
		return
	}
	s.sought[value] = true
	for _, text := range spellingsOf(value) {
		key := text[:2]
		if len(text) >= distinctive {
			key = text[:distinctive]
		}
		others := s.spellings[key]
		at, _ := slices.BinarySearchFunc(others, len(text), func(other spelling, length int) int { return length - len(other.text) })
		s.spellings[key] = slices.Insert(others, at, spelling{text, value})
	}
	s.seekParts(value)
}

// seekParts is for a program that logs a value in pieces, as the password of a URL, or that cuts it short.
func (s *Scope) seekParts(value string) {
	s.standIn(value)
	for _, word := range words(timestamp.ReplaceAllString(value, " ")) {
		if len(word) < shortestPart || published().hasWord(word) || s.open.hasWord(word) {
			continue
		}
		for from := range max(len(word)-distinctive, 0) + 1 {
			if part := word[from:min(from+distinctive, len(word))]; s.parts[part] == "" {
				s.parts[part] = value
			}
		}
	}
}

func spellingsOf(value string) []string {
	trimmed := strings.TrimSpace(value)
	all := []string{trimmed, url.QueryEscape(trimmed), url.PathEscape(trimmed), strings.ReplaceAll(trimmed, "'", "''"), base64.StdEncoding.EncodeToString([]byte(value))}
	for _, once := range quotings(trimmed) {
		all = append(append(all, once), quotings(once)...)
	}
	// This is what shows of a value inside a larger text in base64, at each of the three alignments.
	for skipped := range 3 {
		if whole := (len(trimmed) - skipped) / 3 * 3; whole >= 6 {
			all = append(all, base64.StdEncoding.EncodeToString([]byte(trimmed[skipped:skipped+whole])))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// quotings are the ways in which Go and JSON write a text between quotes.
func quotings(text string) []string {
	var plain strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	forHTML, _ := json.Marshal(text)
	quoted := []string{strconv.Quote(text), string(forHTML), strings.TrimSpace(plain.String())}
	for i, each := range quoted {
		quoted[i] = each[1 : len(each)-1]
	}
	return slices.Compact(quoted)
}
