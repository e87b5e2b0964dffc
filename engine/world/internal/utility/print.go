package utility

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
)

func unescape(text string) string {
	// With no arguments the library leaves % alone, and then it cannot fail.
	unescaped, _, _ := expand.Format(&expand.Config{}, text, nil)
	return unescaped
}

// keepQuotes guards the escapes that printf reads and echo does not.
var keepQuotes = strings.NewReplacer(`\\`, `\\`, `\"`, `\\"`, `\'`, `\\'`, `\?`, `\\?`)

func echo(c *call) error {
	args, end, escapes := c.operands, "\n", false
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		escapes, args = escapes || strings.Contains(args[0], "e"), args[1:]
	}
	text := strings.Join(args, " ")
	if escapes {
		// Blanking the escaped backslashes keeps the offsets.
		if stop := strings.Index(strings.ReplaceAll(text, `\\`, "  "), `\c`); stop >= 0 {
			text, end = text[:stop], ""
		}
		text = unescape(keepQuotes.Replace(text))
	}
	c.print(text, end)
	return nil
}

var conversion = regexp.MustCompile(`%[-+ #0]*\d{0,6}(?:\.\d{0,6})?.?`)

func printf(c *call) error {
	args := c.operands
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return errors.New("a format is required")
	}
	format, args := args[0], args[1:]
	for {
		before, done := len(args), 0
		for _, at := range conversion.FindAllStringIndex(format, -1) {
			spec, arg := format[at[0]:at[1]], ""
			if spec != "%%" && len(args) > 0 {
				arg, args = args[0], args[1:]
			}
			text, err := c.convert(spec, arg)
			if err != nil {
				return err
			}
			c.print(unescape(format[done:at[0]]), text)
			done = at[1]
		}
		c.print(unescape(format[done:]))
		if len(args) == 0 || len(args) == before {
			return nil
		}
	}
}

func (c *call) convert(spec, arg string) (string, error) {
	flags, verb := spec[:len(spec)-1], spec[len(spec)-1:]
	switch verb {
	case "%":
		return "%", nil
	case "s":
		return fmt.Sprintf(spec, arg), nil
	case "b":
		return fmt.Sprintf(flags+"s", unescape(arg)), nil
	case "c":
		return arg[:min(1, len(arg))], nil
	case "d", "i", "u", "x", "X", "o":
		n, err := strconv.ParseInt(cmp.Or(strings.TrimSpace(arg), "0"), 0, 64)
		c.report(err)
		return fmt.Sprintf(flags+strings.NewReplacer("i", "d", "u", "d").Replace(verb), n), nil
	case "f", "e", "g":
		f, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(arg), "0"), 64)
		c.report(err)
		return fmt.Sprintf(spec, f), nil
	}
	return "", errUnsupported
}

func yes(c *call) error {
	chunk := cmp.Or(strings.Join(c.operands, " "), "y") + "\n"
	chunk = strings.Repeat(chunk, 1+1024/len(chunk))
	for {
		if _, err := c.out.WriteString(chunk); err != nil {
			return err
		}
	}
}

func seq(c *call) error {
	var numbers []int
	for _, operand := range c.operands {
		n, err := strconv.Atoi(operand)
		if err != nil {
			return errUnsupported
		}
		numbers = append(numbers, n)
	}
	if len(numbers) == 0 || len(numbers) > 3 {
		return errors.New("usage: seq [FIRST [STEP]] LAST")
	}
	first, step, last, width := 1, 1, numbers[len(numbers)-1], 0
	if len(numbers) > 1 {
		first = numbers[0]
	}
	if len(numbers) > 2 {
		step = numbers[1]
	}
	if c.has("w") {
		width = max(len(strconv.Itoa(first)), len(strconv.Itoa(last)))
	}
	if step == 0 {
		return errUnsupported // GNU's refuses it, and busybox's never ends.
	}
	separator, end := "", ""
	for n := first; step > 0 && n <= last || step < 0 && n >= last; n += step {
		if _, err := fmt.Fprintf(c.out, "%s%0*d", separator, width, n); err != nil {
			return err
		}
		separator, end = c.value('s', "\n"), "\n"
	}
	c.print(end)
	return nil
}

var errNoOperand = errors.New("an operand is required")

func basename(c *call) error {
	if len(c.operands) == 0 {
		return errNoOperand
	}
	name := path.Base(c.operands[0])
	if len(c.operands) > 1 && name != c.operands[1] {
		name = strings.TrimSuffix(name, c.operands[1])
	}
	c.print(name, "\n")
	return nil
}

func dirname(c *call) error {
	if len(c.operands) == 0 {
		return errNoOperand
	}
	dir, _ := path.Split(cmp.Or(strings.TrimRight(c.operands[0], "/"), c.operands[0]))
	c.print(cmp.Or(strings.TrimRight(dir, "/"), dir[:min(1, len(dir))], "."), "\n")
	return nil
}

func hostname(c *call) error {
	c.print(c.Hostname, "\n")
	return nil
}

func pwd(c *call) error {
	c.print(c.Dir, "\n")
	return nil
}
