package redact

import (
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// Replace takes the hidden values out of a text that belongs to no one scenario.
func (s *Secrets) Replace(text string) string { return s.outside().Replace(text) }

// Replace takes the hidden values out of a text. What the scenario itself says stays.
func (s *Scope) Replace(text string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.replace(text)
}

// replacement is how a text came out at a revision of the secrets.
type replacement struct {
	text     string
	revision int
}

func (s *Scope) replace(text string) string {
	earlier, isKnown := s.replaced[text]
	if isKnown && earlier.revision == s.revision() {
		return earlier.text
	}
	replaced := s.replaceValues(text, func(value string) bool { return !s.isOpen(strings.TrimSpace(value)) })
	replaced = betweenStandIns(replaced, s.replaceParts)
	s.replaced[text], s.outdated = replacement{replaced, s.revision()}, s.outdated || isKnown && replaced != earlier.text
	return replaced
}

// Outdated reports whether any text that the scope has let through would now come out otherwise, for what has been learnt since.
func (s *Scope) Outdated() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for text := range s.replaced {
		s.replace(text)
	}
	return s.outdated
}

func (s *Secrets) replaceValues(text string, wanted func(value string) bool) string {
	return betweenStandIns(text, func(text string) string {
		var replaced strings.Builder
		done := 0
		for at := 0; at < len(text)-1; at++ {
			if found := s.spellingAt(text, at, wanted); found != nil {
				replaced.WriteString(text[done:at] + s.standIns[found.value] + apartFrom(text[at+len(found.text):]))
				done = at + len(found.text)
				at = done - 1
			}
		}
		return replaced.String() + text[done:]
	})
}

// apartFrom keeps digits that follow a stand-in from becoming a part of its number.
func apartFrom(rest string) string {
	if rest != "" && isNumber(rest[:1]) {
		return "-"
	}
	return ""
}

func (s *Secrets) spellingAt(text string, at int, wanted func(value string) bool) *spelling {
	for _, length := range [...]int{distinctive, 2} {
		if at+length > len(text) {
			continue
		}
		candidates := s.spellings[text[at:at+length]]
		for i, each := range candidates {
			if strings.HasPrefix(text[at:], each.text) && (length == distinctive || standsAlone(text, at, at+len(each.text))) && wanted(each.value) {
				return &candidates[i]
			}
		}
	}
	return nil
}

func (s *Scope) replaceParts(text string) string {
	var replaced strings.Builder
	done := 0
	for at, word := range words(text) {
		// The 144 of 144.2s is no part of any value.
		if len(word) < distinctive && isNumber(word) && !standsAlone(text, at, at+len(word)) {
			continue
		}
		if value, skipped := s.partIn(text, at, word); value != "" && !s.isOpenWord(word[skipped:]) {
			replaced.WriteString(text[done:at+skipped] + s.standIns[value])
			done = at + len(word)
		}
	}
	return replaced.String() + text[done:]
}

// partIn finds the value of which a word shows a part, and how much of the word is only the end of an escape.
func (s *Secrets) partIn(text string, at int, word string) (value string, skipped int) {
	for skip := min(len(word)-1, len("u003c")); skip > 0; skip-- {
		if followsEscape(text, at+skip) && s.partOf(word[skip:]) != "" {
			return s.partOf(word[skip:]), skip
		}
	}
	return s.partOf(word), 0
}

func (s *Secrets) partOf(word string) string {
	for from := range max(len(word)-distinctive, 0) + 1 {
		if value := s.parts[word[from:min(from+distinctive, len(word))]]; value != "" {
			return value
		}
	}
	return ""
}

// betweenStandIns changes a text around its stand-ins, so that hiding twice is hiding once.
func betweenStandIns(text string, change func(string) string) string {
	if !strings.Contains(text, history.StandInPrefix) {
		return change(text)
	}
	var changed strings.Builder
	done := 0
	for _, span := range history.StandIns.FindAllStringIndex(text, -1) {
		changed.WriteString(change(text[done:span[0]]) + text[span[0]:span[1]])
		done = span[1]
	}
	return changed.String() + change(text[done:])
}
