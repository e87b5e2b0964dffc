package redact

import (
	"strings"
	"testing"
)

func TestTheIndexFindsWhatASearchWould(t *testing.T) {
	const text = `say "one\nTwo three" two 1.5 5 %20five five Ünï-code three.two`
	var c corpus
	c.add(text[:22], text[22:])
	all := c.text.String()
	search := func(value string) bool {
		for _, word := range words(value) {
			if !c.hasWord(word) {
				return false
			}
		}
		for from := range len(all) {
			if strings.HasPrefix(all[from:], value) && standsAlone(all, from, from+len(value)) {
				return true
			}
		}
		return false
	}
	for from := range text {
		for length := range text[from:] + " " {
			piece := text[from : from+length]
			for _, value := range []string{piece, strings.ToLower(piece), "two " + piece} {
				if got := c.holds(value); got != search(value) {
					t.Errorf("for %q the index says %t", value, got)
				}
			}
		}
	}
}
