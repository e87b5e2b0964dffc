package timing

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// UnmarshalText reads `POINT [+|- [N*]DURATION] [+ [N*]reaction]...`.
func (t *Time) UnmarshalText(text []byte) error {
	s := scanner{rest: string(text)}
	*t = s.time()
	return s.end(text)
}

// UnmarshalText reads `POINT <|<=|>|>= TIME`.
func (b *Bound) UnmarshalText(text []byte) error {
	s := scanner{rest: string(text)}
	b.Subject = s.point()
	b.NotAfter = strings.HasPrefix(s.expect(comparator, "one of <, <=, > and >=")[0], "<")
	b.Limit = s.time()
	b.spelling = spelling{strings.TrimSpace(string(text)), b.plain()}
	return s.end(text)
}

// UnmarshalText reads `POINT < POINT [< POINT]...`.
func (o *Order) UnmarshalText(text []byte) error {
	s := scanner{rest: string(text)}
	*o = Order{s.point()}
	for s.err == nil && (len(*o) < 2 || strings.TrimSpace(s.rest) != "") {
		s.expect(before, "<")
		*o = append(*o, s.point())
	}
	return s.end(text)
}

var (
	word       = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*`)
	comparator = regexp.MustCompile(`^[<>]=?`)
	before     = regexp.MustCompile(`^<=?`)
	sign       = regexp.MustCompile(`^[+-]`)
	term       = regexp.MustCompile(`^(?:(\d{1,4})\s*\*\s*)?(reaction|(?:[\d.]+(?:ms|s|m|h))+)`)
)

// These keep a time from overflowing, which would turn its bound round.
const (
	longestTerm   = 24 * time.Hour
	mostReactions = 9999
)

// IsMarkName reports whether a step may give this name to a moment.
func IsMarkName(name string) bool {
	_, isEvent := events[name]
	return word.FindString(name) == name && name != "" && name != "reaction" && !isEvent
}

// scanner keeps its first error, after which it reads nothing.
type scanner struct {
	rest string
	err  error
}

func (s *scanner) accept(pattern *regexp.Regexp) []string {
	if s.err != nil {
		return nil
	}
	s.rest = strings.TrimSpace(s.rest)
	match := pattern.FindStringSubmatch(s.rest)
	if match != nil {
		s.rest = s.rest[len(match[0]):]
	}
	return match
}

func (s *scanner) expect(pattern *regexp.Regexp, what string) []string {
	match := s.accept(pattern)
	if match != nil {
		return match
	}
	if s.err == nil {
		s.err = fmt.Errorf("expected %s at %q", what, s.rest)
	}
	return make([]string, pattern.NumSubexp()+1)
}

func (s *scanner) end(text []byte) error {
	if s.err == nil && strings.TrimSpace(s.rest) != "" {
		s.err = fmt.Errorf("unexpected %q", strings.TrimSpace(s.rest))
	}
	if s.err != nil {
		return fmt.Errorf("cannot read %q: %w", text, s.err)
	}
	return nil
}

func (s *scanner) point() Point {
	point := Point{Name: s.expect(word, "a mark or an event")[0]}
	if s.err == nil && strings.HasPrefix(s.rest, "(") {
		point.Of = s.parenthesised()
	}
	if s.err == nil {
		s.err = point.check()
	}
	return point
}

// parenthesised reads up to the matching bracket, since addresses hold brackets of their own.
func (s *scanner) parenthesised() string {
	depth := 0
	for i, char := range s.rest {
		switch char {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				inside := strings.TrimSpace(s.rest[1:i])
				s.rest = s.rest[i+1:]
				return inside
			}
		}
	}
	s.err = errors.New("a bracket is not closed")
	return ""
}

func (s *scanner) time() Time {
	written := strings.TrimSpace(s.rest)
	t := Time{From: s.point()}
	for operator := s.accept(sign); operator != nil; operator = s.accept(sign) {
		match := s.expect(term, "a duration such as 5s, or `reaction`")
		count := 1
		if match[1] != "" {
			count, _ = strconv.Atoi(match[1])
		}
		if operator[0] == "-" {
			count = -count
		}
		if match[2] == "reaction" {
			t.Reactions += count
		} else if s.err == nil {
			var length time.Duration
			if length, s.err = time.ParseDuration(match[2]); length > longestTerm {
				s.err = fmt.Errorf("%s is too long: the most is %s", match[2], longestTerm)
			}
			t.Offset += time.Duration(count) * length
		}
		if s.err == nil && (t.Offset.Abs() > longestTerm || max(t.Reactions, -t.Reactions) > mostReactions) {
			s.err = fmt.Errorf("the sum is too long: the most is %s and %d reaction times", longestTerm, mostReactions)
		}
	}
	t.spelling = spelling{written, t.plain()}
	return t
}
