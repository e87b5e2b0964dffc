package utility

import (
	"cmp"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

func (c *call) amount() (int, error) {
	n, err := strconv.Atoi(c.value('c', c.value('n', "10")))
	if err != nil || n < 0 || len(c.operands) > 1 {
		return 0, errUnsupported
	}
	return n, nil
}

func head(c *call) error {
	n, err := c.amount()
	if err != nil || n == 0 {
		return err
	}
	for _, input := range c.inputs(c.operands) {
		if c.has("c") {
			return pass(c.out, io.LimitReader(input, int64(n)))
		}
		for line := range c.rawLines(input) {
			c.print(line)
			if n--; n == 0 {
				break
			}
		}
	}
	return nil
}

func tail(c *call) error {
	n, err := c.amount()
	if err != nil {
		return err
	}
	start := func(length int) int {
		if strings.HasPrefix(c.value('c', c.value('n', "")), "+") {
			return min(max(n-1, 0), length)
		}
		return max(length-n, 0)
	}
	for name, input := range c.inputs(c.operands) {
		if text := c.ReadAll(input); c.has("c") {
			c.print(text[start(len(text)):])
		} else {
			lines := slices.Collect(strings.Lines(text))
			c.print(lines[start(len(lines)):]...)
		}
		for c.has("f") && name != "-" {
			if err := pass(c.out, input); err != nil {
				return err
			}
			c.AwaitChange()
		}
	}
	return nil
}

func wc(c *call) error {
	if len(c.operands) > 1 {
		return errUnsupported
	}
	for name, input := range c.inputs(c.operands) {
		var lines, words, bytes int
		for line := range c.rawLines(input) {
			lines, words, bytes = lines+strings.Count(line, "\n"), words+len(strings.Fields(line)), bytes+len(line)
		}
		var counts []string
		for i, letters := range []string{"l", "w", "cm"} {
			if c.has(letters) || len(c.flags) == 0 {
				counts = append(counts, fmt.Sprintf("%9d", []int{lines, words, bytes}[i]))
			}
		}
		if len(counts) == 1 {
			counts[0] = strings.TrimSpace(counts[0])
		}
		if name != "-" {
			counts = append(counts, name)
		}
		c.print(strings.Join(counts, " "), "\n")
	}
	return nil
}

func (c *call) printLines(lines []string) {
	for _, line := range lines {
		c.print(line, "\n")
	}
}

func sortLines(c *call) error {
	compare := strings.Compare
	if c.has("n") {
		compare = func(a, b string) int {
			return cmp.Or(cmp.Compare(leadingNumber(a), leadingNumber(b)), strings.Compare(a, b))
		}
	}
	lines := slices.SortedFunc(c.lines(c.operands), compare)
	if c.has("u") {
		lines = slices.Compact(lines)
	}
	if c.has("r") {
		slices.Reverse(lines)
	}
	c.printLines(lines)
	return nil
}

func leadingNumber(line string) float64 {
	line = strings.TrimSpace(line)
	n, _ := strconv.ParseFloat(strings.TrimSuffix(line, strings.TrimLeft(line, "-.0123456789")), 64) // No number counts as 0.
	return n
}

func uniq(c *call) error {
	for lines := slices.Collect(c.lines(c.operands)); len(lines) > 0; {
		n := 1
		for n < len(lines) && lines[n] == lines[0] {
			n++
		}
		if hidden := c.has("d") && n == 1 || c.has("u") && n > 1; !hidden {
			if c.has("c") {
				c.print(fmt.Sprintf("%7d ", n))
			}
			c.print(lines[0], "\n")
		}
		lines = lines[n:]
	}
	return nil
}

func tac(c *call) error {
	lines := slices.Collect(c.lines(c.operands))
	slices.Reverse(lines)
	c.printLines(lines)
	return nil
}

func rev(c *call) error {
	for line := range c.lines(c.operands) {
		runes := []rune(line)
		slices.Reverse(runes)
		c.print(string(runes), "\n")
	}
	return nil
}

func base64Code(c *call) error {
	width, err := strconv.Atoi(c.value('w', "76"))
	if err != nil || width < 0 {
		return errUnsupported
	}
	for _, input := range c.inputs(c.operands) {
		text := c.ReadAll(input)
		if c.has("d") {
			decoded, err := base64.StdEncoding.DecodeString(text)
			c.print(string(decoded))
			return err
		}
		encoded := base64.StdEncoding.EncodeToString([]byte(text))
		for ; width > 0 && encoded != ""; encoded = encoded[min(width, len(encoded)):] {
			c.print(encoded[:min(width, len(encoded))], "\n")
		}
		c.print(encoded)
	}
	return nil
}

func checksum(c *call) error {
	for name, input := range c.inputs(c.operands) {
		sum := sha256.New()
		if c.name == "md5sum" {
			sum = md5.New()
		}
		if err := pass(sum, input); err != nil {
			return err
		}
		c.print(fmt.Sprintf("%x  %s\n", sum.Sum(nil), name))
	}
	return nil
}
