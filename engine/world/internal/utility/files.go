package utility

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// reportMissing is report, but forgives a missing file where the real container might have it.
func (c *call) reportMissing(err error) {
	var failure *fs.PathError
	if errors.Is(err, fs.ErrNotExist) && errors.As(err, &failure) && c.MayExist(failure.Path) {
		c.Assume("`%s` finds %s", c.name, failure.Path)
		return
	}
	c.report(err)
}

func (c *call) eachPath(do func(name string) error) error {
	if len(c.operands) == 0 && !c.has("f") {
		return errNoOperand
	}
	for _, name := range c.operands {
		c.reportMissing(do(c.Abs(name)))
	}
	return nil
}

// pass copies in small pieces, since most inputs are a few bytes.
func pass(to io.Writer, from io.Reader) error {
	_, err := io.CopyBuffer(struct{ io.Writer }{to}, from, make([]byte, 1024))
	return err
}

func cat(c *call) error {
	for _, input := range c.inputs(c.operands) {
		if err := pass(c.out, input); err != nil {
			return err
		}
	}
	return nil
}

func tee(c *call) error {
	outputs := []io.Writer{c.FD(1)}
	for _, name := range c.operands {
		file, err := c.Create(name, c.has("a"))
		if c.report(err); err == nil {
			outputs = append(outputs, c.Stream(file))
		}
	}
	return pass(io.MultiWriter(outputs...), c.FD(0))
}

func touch(c *call) error {
	return c.eachPath(func(name string) error {
		if _, err := c.Create(name, true); !errors.Is(err, memfs.ErrIsDir) {
			return err
		}
		return nil
	})
}

func mkdir(c *call) error {
	create := c.FS.Mkdir
	if c.has("p") {
		create = c.FS.MkdirAll
	}
	return c.eachPath(func(name string) error {
		_, err := create(name)
		return err
	})
}

func mkfifo(c *call) error {
	return c.eachPath(func(name string) error {
		if _, err := c.FS.Stat(name); err == nil {
			return fmt.Errorf("%s: %w", name, fs.ErrExist)
		}
		node, err := c.FS.Touch(name)
		if err == nil {
			node.Pipe = true
		}
		return err
	})
}

func rmdir(c *call) error {
	return c.eachPath(func(name string) error {
		names, err := c.FS.List(name)
		switch {
		case err != nil:
			return err
		case len(names) > 0:
			return fmt.Errorf("%s: directory not empty", name)
		}
		return c.FS.RemoveAll(name)
	})
}

func rm(c *call) error {
	return c.eachPath(func(name string) error {
		node, err := c.FS.Stat(name)
		switch {
		case err != nil && c.has("f"):
			return nil
		case err != nil:
			return err
		case node.IsDir() && !c.has("rR"):
			return fmt.Errorf("%s: %w", name, memfs.ErrIsDir)
		}
		return c.FS.RemoveAll(name)
	})
}

// eachTransfer pairs the sources of cp or mv with their destinations.
func (c *call) eachTransfer(do func(from, to string) error) error {
	last := len(c.operands) - 1
	if last < 1 {
		return errNoOperand
	}
	for _, source := range c.operands[:last] {
		from, to := c.Abs(source), c.Abs(c.operands[last])
		if node, err := c.FS.Stat(to); err == nil && node.IsDir() {
			to = path.Join(to, path.Base(source))
		}
		if from == "/" || strings.HasPrefix(to+"/", from+"/") {
			c.report(fmt.Errorf("can't put %s into itself", source))
			continue
		}
		c.reportMissing(do(from, to))
	}
	return nil
}

func cp(c *call) error {
	return c.eachTransfer(func(from, to string) error { return c.copyPath(from, to, c.has("rRa")) })
}

func mv(c *call) error {
	return c.eachTransfer(func(from, to string) error {
		if err := c.copyPath(from, to, true); err != nil {
			return err
		}
		return c.FS.RemoveAll(from)
	})
}

func (c *call) copyPath(from, to string, recursive bool) error {
	c.Step(1)
	if names, err := c.FS.List(from); err == nil && recursive {
		if _, err := c.FS.MkdirAll(to); err != nil {
			return err
		}
		for _, name := range names {
			if err := c.copyPath(path.Join(from, name), path.Join(to, name), true); err != nil {
				return err
			}
		}
		return nil
	}
	source, err := c.Open(from)
	if err != nil {
		return err
	}
	target, err := c.Create(to, false)
	if err != nil {
		return err
	}
	return pass(c.Stream(target), c.Stream(source))
}

func ls(c *call) error {
	if len(c.operands) == 0 {
		c.operands = []string{"."}
	}
	for _, operand := range c.operands {
		names, err := c.FS.List(c.Abs(operand))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			c.reportMissing(err)
			continue
		case err != nil || c.has("d"):
			c.print(operand, "\n")
			continue
		case len(c.operands) > 1:
			c.print(operand, ":\n")
		}
		if c.has("a") {
			c.print(".\n..\n")
		}
		for _, name := range names {
			if name[0] != '.' || c.has("aA") {
				c.print(name, "\n")
			}
		}
	}
	return nil
}

func mktemp(c *call) error {
	template := "/tmp/tmp.XXXXXX"
	if len(c.operands) > 0 {
		template = c.operands[0]
	}
	name := fmt.Sprintf("%s%06x", strings.TrimRight(template, "X"), c.Random(1<<24))
	create := c.FS.Touch
	if c.has("d") {
		create = c.FS.Mkdir
	}
	if _, err := create(c.Abs(name)); err != nil {
		return err
	}
	c.print(name, "\n")
	return nil
}
