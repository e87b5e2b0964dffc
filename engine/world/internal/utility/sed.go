package utility

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// sedCommand is s, d, p or q, with up to two addresses.
type sedCommand struct {
	addresses   []sedAddress
	inRange     bool
	verb        byte
	pattern     *regexp.Regexp
	replacement string
	flags       string
}

type sedAddress func(line string, number int, last bool) bool

type sedParser struct {
	rest     string
	extended bool
}

func (p *sedParser) take(set string) string {
	rest := strings.TrimLeft(p.rest, set)
	taken := p.rest[:len(p.rest)-len(rest)]
	p.rest = rest
	return taken
}

func (p *sedParser) delimited(delimiter byte) (string, error) {
	for i := 0; i < len(p.rest); i++ {
		switch p.rest[i] {
		case '\\':
			i++
		case delimiter:
			text := strings.ReplaceAll(p.rest[:i], `\`+string(delimiter), string(delimiter))
			p.rest = p.rest[i+1:]
			return text, nil
		}
	}
	return "", errUnsupported
}

func (p *sedParser) regexp(delimiter byte) (*regexp.Regexp, error) {
	text, err := p.delimited(delimiter)
	if err != nil || text == "" {
		return nil, errUnsupported
	}
	if !p.extended {
		text = fromBasic(text)
	}
	return compile(text)
}

func (p *sedParser) address() (sedAddress, error) {
	if n, err := strconv.Atoi(p.take("0123456789")); err == nil {
		return func(_ string, number int, _ bool) bool { return number == n }, nil
	}
	if p.take("$") != "" {
		return func(_ string, _ int, last bool) bool { return last }, nil
	}
	if p.take("/") == "" {
		return nil, nil
	}
	re, err := p.regexp('/')
	return func(line string, _ int, _ bool) bool { return re.MatchString(line) }, err
}

func (p *sedParser) command() (*sedCommand, error) {
	cmd := &sedCommand{}
	for more := true; more; more = p.take(",") != "" {
		address, err := p.address()
		if err != nil {
			return nil, err
		}
		if address != nil {
			cmd.addresses = append(cmd.addresses, address)
		}
	}
	if p.take(" "); p.rest == "" || !strings.Contains("sdpq", p.rest[:1]) || p.rest == "s" {
		return nil, errUnsupported
	}
	if cmd.verb, p.rest = p.rest[0], p.rest[1:]; cmd.verb != 's' {
		return cmd, nil
	}
	delimiter := p.rest[0]
	p.rest = p.rest[1:]
	var err error
	if cmd.pattern, err = p.regexp(delimiter); err != nil {
		return nil, err
	}
	replacement, err := p.delimited(delimiter)
	pairs := []string{`\\`, `\`, `\&`, "&", "&", "${0}", "$", "$$", `\n`, "\n", `\t`, "\t"}
	for _, digit := range "123456789" {
		pairs = append(pairs, `\`+string(digit), "${"+string(digit)+"}")
	}
	cmd.replacement, cmd.flags = strings.NewReplacer(append(pairs, `\`, "")...).Replace(replacement), p.take("gp")
	return cmd, err
}

func (cmd *sedCommand) selects(line string, number int, last bool) bool {
	switch {
	case len(cmd.addresses) == 0:
		return true
	case cmd.inRange:
		cmd.inRange = !cmd.addresses[1](line, number, last)
		return true
	case !cmd.addresses[0](line, number, last):
		return false
	}
	// A range that ends at this line's number is over, whereas an expression is tried from the next line.
	cmd.inRange = len(cmd.addresses) > 1 && !cmd.addresses[1]("\x00", number, false)
	return true
}

func (cmd *sedCommand) substitute(line string) (string, bool) {
	at := cmd.pattern.FindStringSubmatchIndex(line)
	switch {
	case at == nil:
		return line, false
	case strings.Contains(cmd.flags, "g"):
		return cmd.pattern.ReplaceAllString(line, cmd.replacement), true
	}
	return line[:at[0]] + string(cmd.pattern.ExpandString(nil, cmd.replacement, line, at)) + line[at[1]:], true
}

// growth bounds what substitute adds to a line.
func (cmd *sedCommand) growth(line string) int {
	matches := 1
	if strings.Contains(cmd.flags, "g") {
		matches = len(cmd.pattern.FindAllStringIndex(line, proc.MaxMemory/(len(cmd.replacement)+1)+1))
	}
	return matches*(len(cmd.replacement)+1) + strings.Count(cmd.replacement, "${")*len(line)
}

func sed(c *call) error {
	scripts, files, err := c.scripts()
	if err != nil {
		return err
	}
	parser := &sedParser{rest: strings.Join(scripts, "\n"), extended: c.has("Er")}
	var commands []*sedCommand
	for parser.take("; \n"); parser.rest != ""; parser.take("; \n") {
		cmd, err := parser.command()
		if err != nil {
			return err
		}
		commands = append(commands, cmd)
	}
	var joined []string
	for name, input := range c.inputs(files) {
		if !c.has("i") {
			joined = slices.AppendSeq(joined, c.rawLines(input))
			continue
		}
		edited := c.edit(commands, slices.Collect(c.rawLines(input)))
		file, err := c.Create(name, false)
		if err == nil {
			_, err = io.WriteString(c.Stream(file), edited)
		}
		c.report(err)
	}
	c.print(c.edit(commands, joined))
	return nil
}

func (c *call) edit(commands []*sedCommand, lines []string) string {
	var out strings.Builder
	for i, raw := range lines {
		line := strings.TrimSuffix(raw, "\n")
		end, keep, quit := raw[len(line):], !c.has("n"), false
		for _, cmd := range commands {
			if !cmd.selects(line, i+1, i == len(lines)-1) {
				continue
			}
			replaced := false
			if cmd.verb == 's' {
				growth := cmd.growth(line)
				c.Allocate(growth)
				c.Step(growth / (8 * proc.BytesPerStep))
				line, replaced = cmd.substitute(line)
				c.Allocate(-growth)
			}
			if cmd.verb == 'p' || replaced && strings.Contains(cmd.flags, "p") {
				c.Step(len(line) / proc.BytesPerStep)
				out.WriteString(line + "\n")
			}
			if cmd.verb == 'd' || cmd.verb == 'q' {
				keep, quit = keep && cmd.verb == 'q', cmd.verb == 'q'
				break
			}
		}
		if keep {
			out.WriteString(line + end)
		}
		if quit {
			break
		}
	}
	return out.String()
}
