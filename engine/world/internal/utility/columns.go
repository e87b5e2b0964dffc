package utility

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

func cut(c *call) error {
	selected, err := parseRanges(c.value('f', c.value('c', c.value('b', ""))))
	if err != nil {
		return err
	}
	separator := ""
	if c.has("f") {
		separator = c.value('d', "\t")
	}
	for line := range c.lines(c.operands) {
		if !strings.Contains(line, separator) {
			if !c.has("s") {
				c.print(line, "\n")
			}
			continue
		}
		var kept []string
		for i, part := range strings.Split(line, separator) {
			if slices.ContainsFunc(selected, func(r [2]int) bool { return r[0] <= i+1 && i+1 <= r[1] }) {
				kept = append(kept, part)
			}
		}
		c.print(strings.Join(kept, separator), "\n")
	}
	return nil
}

func parseRanges(list string) ([][2]int, error) {
	var ranges [][2]int
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, badFirst := strconv.Atoi(cmp.Or(from, "1"))
		last, badLast := strconv.Atoi(cmp.Or(to, strconv.Itoa(math.MaxInt32)))
		if item == "" || badFirst != nil || badLast != nil {
			return nil, errors.New("expected a list of bytes, characters or fields")
		}
		ranges = append(ranges, [2]int{first, last})
	}
	return ranges, nil
}

func characterSet(spec string) []byte {
	spec = unescape(strings.NewReplacer(
		"[:lower:]", "a-z", "[:upper:]", "A-Z", "[:digit:]", "0-9", "[:alpha:]", "A-Za-z", "[:alnum:]", "0-9A-Za-z",
		"[:space:]", "\t-\r ", "[:blank:]", "\t ", "[:punct:]", "!-/:-@[-`{-~", "[:print:]", " -~", "[:xdigit:]", "0-9A-Fa-f",
	).Replace(spec))
	var set []byte
	for i := 0; i < len(spec); i++ {
		if i+2 >= len(spec) || spec[i+1] != '-' {
			set = append(set, spec[i])
			continue
		}
		for b := int(spec[i]); b <= int(spec[i+2]); b++ {
			set = append(set, byte(b))
		}
		i += 2
	}
	return set
}

func complement(set []byte) []byte {
	var others []byte
	for b := range 256 {
		if bytes.IndexByte(set, byte(b)) < 0 {
			others = append(others, byte(b))
		}
	}
	return others
}

func tr(c *call) error {
	if len(c.operands) == 0 {
		return errNoOperand
	}
	from := characterSet(c.operands[0])
	if c.has("cC") {
		from = complement(from)
	}
	to := from
	if len(c.operands) > 1 {
		to = characterSet(c.operands[1])
	}
	previous := -1
	for line := range c.rawLines(flushing{c.FD(0), c.out}) {
		var out []byte
		for _, b := range []byte(line) {
			if i := bytes.IndexByte(from, b); i >= 0 && c.has("d") {
				continue
			} else if i >= 0 && len(to) > 0 {
				b = to[min(i, len(to)-1)]
			}
			if int(b) != previous || !c.has("s") || bytes.IndexByte(to, b) < 0 {
				out = append(out, b)
			}
			previous = int(b)
		}
		c.print(string(out))
	}
	return nil
}
