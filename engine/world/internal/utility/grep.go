package utility

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// fromBasic rewrites a POSIX basic regular expression as an extended one.
func fromBasic(basic string) string {
	const operators = "(){}|+?"
	var out strings.Builder
	for i := 0; i < len(basic); i++ {
		switch b := basic[i]; {
		case b == '\\' && i+1 < len(basic):
			if i++; strings.IndexByte(operators, basic[i]) < 0 {
				out.WriteByte('\\')
			}
			out.WriteByte(basic[i])
		case strings.IndexByte(operators, b) >= 0 || b == '*' && i == 0:
			out.WriteString(`\` + string(b))
		default:
			out.WriteByte(b)
		}
	}
	return out.String()
}

// compile reports an expression that Go cannot match, such as a back-reference, as unsupported.
func compile(extended string) (*regexp.Regexp, error) {
	re, err := regexp.Compile(strings.NewReplacer(`\\`, `\\`, `\<`, `\b`, `\>`, `\b`).Replace(extended))
	if err != nil {
		return nil, errUnsupported
	}
	re.Longest()
	return re, nil
}

// scripts takes the values of -e, or else the first operand.
func (c *call) scripts() (scripts, files []string, err error) {
	switch {
	case c.has("e"):
		return c.flags['e'], c.operands, nil
	case len(c.operands) == 0:
		return nil, nil, errNoOperand
	}
	return c.operands[:1], c.operands[1:], nil
}

func (c *call) grepPattern(patterns []string) (*regexp.Regexp, error) {
	var alternatives []string
	for pattern := range strings.SplitSeq(strings.Join(patterns, "\n"), "\n") {
		if c.has("F") {
			pattern = regexp.QuoteMeta(pattern)
		} else if !c.has("E") && c.name != "egrep" {
			pattern = fromBasic(pattern)
		}
		alternatives = append(alternatives, pattern)
	}
	whole := "(?:" + strings.Join(alternatives, "|") + ")"
	if c.has("x") {
		whole = "^" + whole + "$"
	} else if c.has("w") {
		whole = `\b` + whole + `\b`
	}
	if c.has("i") {
		whole = "(?i)" + whole
	}
	return compile(whole)
}

func grep(c *call) error {
	patterns, files, err := c.scripts()
	if err != nil {
		return err
	}
	re, err := c.grepPattern(patterns)
	if err != nil || len(files) > 1 {
		return errUnsupported
	}
	count := 0
	for line := range c.lines(files) {
		if re.MatchString(line) == c.has("v") {
			continue
		}
		switch count++; {
		case c.has("q"):
			return exitStatus(0)
		case c.has("c"):
		case c.has("o"):
			c.printLines(slices.DeleteFunc(re.FindAllString(line, -1), func(match string) bool { return match == "" }))
		default:
			c.print(line, "\n")
		}
	}
	if c.status != 0 {
		return exitStatus(2)
	}
	if c.has("c") {
		c.print(strconv.Itoa(count), "\n")
	}
	if count == 0 && c.Guessed() {
		c.Assume("`grep` finds nothing, though what was assumed before it might have written a match")
	}
	return exitStatus(1 - min(count, 1))
}
