package utility

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// forever is longer than any simulation.
const forever = 100 * 365 * 24 * time.Hour

func parseDuration(text string) (time.Duration, error) {
	number, unit := text, time.Second
	for suffix, length := range map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour} {
		if rest, ok := strings.CutSuffix(text, suffix); ok {
			number, unit = rest, length
		}
	}
	n, err := strconv.ParseFloat(number, 64)
	if valid := err == nil && n >= 0; !valid {
		return 0, fmt.Errorf("invalid number '%s'", text)
	}
	return time.Duration(min(n*float64(unit), float64(forever))).Round(time.Microsecond), nil
}

func sleep(c *call) error {
	if len(c.operands) == 0 {
		return errNoOperand
	}
	var total time.Duration
	for _, operand := range c.operands {
		d, err := parseDuration(operand)
		if err != nil {
			return err
		}
		total = min(total+d, forever)
	}
	if total == forever {
		c.Pause()
	}
	c.Sleep(total)
	return nil
}

func usleep(c *call) error {
	d, err := parseDuration(strings.Join(c.operands, " "))
	if err == nil {
		c.Sleep(d / 1e6)
	}
	return err
}

func date(c *call) error {
	format := "%a %b %e %H:%M:%S UTC %Y"
	if c.has("I") {
		format = "%F"
	}
	if len(c.operands) > 0 {
		var ok bool
		if format, ok = strings.CutPrefix(c.operands[0], "+"); !ok {
			return errUnsupported
		}
	}
	text := strftime.Format(format, c.Now().UTC())
	if strings.Count(text, "%") > strings.Count(format, "%%") {
		return errUnsupported
	}
	c.print(text, "\n")
	return nil
}

func (c *call) spawn(args []string) *proc.Process {
	return c.Fork(func(child *proc.Process) int { return child.Exec(args) })
}

// timeout ends with the command's own status, as busybox's does.
func timeout(c *call) error {
	sig, ok := proc.ParseSignal(c.value('s', "TERM"))
	if !ok || len(c.operands) < 2 {
		return errUnsupported
	}
	d, err := parseDuration(c.operands[0])
	if err != nil {
		return err
	}
	child := c.spawn(c.operands[1:])
	defer c.Alarm(d, child, sig)()
	return exitStatus(c.Wait(child))
}

func kill(c *call) error {
	args, name := c.operands, "TERM"
	if len(args) > 1 && args[0] == "-s" {
		name, args = args[1], args[2:]
	} else if len(args) > 0 && strings.HasPrefix(args[0], "-") {
		name, args = args[0][1:], args[1:]
	}
	sig, ok := proc.ParseSignal(name)
	if !ok {
		return errUnsupported
	}
	for _, arg := range slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--" }) {
		pid, err := strconv.Atoi(arg)
		switch target := c.Find(pid); {
		case err != nil:
			return errUnsupported
		case pid <= 0:
			c.SignalAll(sig)
		case target != nil:
			// No signal from inside a container can kill its first process outright.
			if pid != 1 || sig != proc.SIGKILL {
				target.Signal(sig)
			}
		case pid == 1:
			c.SignalAll(sig) // The executor is process 1, and passes signals on.
		default:
			c.report(fmt.Errorf("can't kill pid %d: No such process", pid))
		}
	}
	return nil
}

func env(c *call) error {
	variables, args := map[string]string{}, c.operands
	if !c.has("i") {
		maps.Copy(variables, c.Env)
	}
	for ; len(args) > 0 && strings.Contains(args[0], "="); args = args[1:] {
		name, value, _ := strings.Cut(args[0], "=")
		variables[name] = value
	}
	if c.Env = variables; len(args) > 0 {
		return exitStatus(c.Exec(args))
	}
	c.operands = nil
	return printenv(c)
}

func printenv(c *call) error {
	if len(c.operands) == 0 {
		for _, name := range slices.Sorted(maps.Keys(c.Env)) {
			c.print(name, "=", c.Env[name], "\n")
		}
	}
	for _, name := range c.operands {
		if value, ok := c.Env[name]; ok {
			c.print(value, "\n")
		} else {
			c.status = 1
		}
	}
	return nil
}

func wrapper(c *call) error {
	if len(c.operands) == 0 {
		return errNoOperand
	}
	return exitStatus(c.Exec(c.operands))
}

func which(c *call) error {
	for _, name := range c.operands {
		if c.Lookup(name) == nil {
			c.Assume("the image has `%s`", name)
		}
		c.print("/bin/", name, "\n")
	}
	return nil
}

func xargs(c *call) error {
	command, input := c.operands, c.ReadAll(c.FD(0))
	if len(command) == 0 {
		command = []string{"echo"}
	}
	words := strings.Fields(input)
	size, err := strconv.Atoi(c.value('n', strconv.Itoa(max(1, len(words)))))
	if err != nil || size < 1 {
		return errors.New("-n needs a positive number")
	}
	if strings.ContainsAny(input, `"'\`) {
		return errUnsupported
	}
	run := func(args []string) {
		if c.Wait(c.spawn(args)) != 0 {
			c.status = 123
		}
	}
	switch {
	case c.has("I"):
		for line := range strings.Lines(input) {
			args := slices.Clone(command)
			for i := range args {
				c.Step(strings.Count(args[i], c.value('I', "")) * len(line) / proc.BytesPerStep)
				args[i] = strings.ReplaceAll(args[i], c.value('I', ""), strings.TrimSpace(line))
			}
			run(args)
		}
	case len(words) == 0 && !c.has("r"):
		run(command)
	default:
		for batch := range slices.Chunk(words, size) {
			run(slices.Concat(command, batch))
		}
	}
	return nil
}
