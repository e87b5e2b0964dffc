package expression

import (
	"math"
	"regexp"
	"regexp/syntax"
	"strings"
)

const (
	longestPattern = 32 << 10
	// compilingWork is that for each instruction of a pattern.
	compilingWork = 64
)

// instructions is about the size of a pattern's program. It is 0 for a bad pattern, which its user will refuse.
func instructions(pattern string) float64 {
	if len(pattern) > longestPattern {
		return math.Inf(1)
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0
	}
	return unrolled(parsed)
}

func unrolled(re *syntax.Regexp) float64 {
	size := 1 + float64(len(re.Rune))
	if re.Op == syntax.OpCharClass {
		size = 1 + math.Log2(size)
	}
	for _, sub := range re.Sub {
		size += unrolled(sub)
	}
	return size * float64(max(1, re.Min, re.Max))
}

func searchCost(pattern, text string) cost {
	return cost{work: instructions(pattern) * float64(compilingWork+len(text))}
}

// rehearse finds all matches, to learn what that takes: each search may read to the end of the text.
func rehearse(pattern, text string) (matches, matched, work float64) {
	size := instructions(pattern)
	if work = size * compilingWork; size == 0 || work > mostWork {
		return 0, 0, work
	}
	re, err := regexp.Compile(pattern)
	if err != nil {
		return 0, 0, work
	}
	for start := 0; start <= len(text) && work <= mostWork; {
		allowed := min(len(text)-start, int((mostWork-work)/size)+1)
		reader := strings.NewReader(text[start : start+allowed])
		match := re.FindReaderIndex(reader)
		if work += size*float64(allowed-reader.Len()) + 4*itemBytes; match == nil {
			break
		}
		matches, matched, start = matches+1, matched+float64(match[1]-match[0]), start+max(1, match[1])
	}
	return matches, matched, work
}

func listingCost(o operands) cost {
	matches, _, work := rehearse(o.text(0), o.text(1))
	return cost{bytes: matches * itemBytes, work: work}
}

func replacingCost(o operands) cost {
	matches, matched, work := rehearse(o.text(0), o.text(1))
	return cost{bytes: matches*o.length(2) + matched*float64(strings.Count(o.text(2), "$")), work: work}
}
