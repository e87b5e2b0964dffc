package utility

import (
	"bufio"
	"io"
	"iter"
	"strings"
)

// flushing passes on pending output before each read, which may block.
type flushing struct {
	io.Reader
	out *bufio.Writer
}

func (f flushing) Read(b []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.Reader.Read(b)
}

// inputs yields each named file, or standard input if none is named.
func (c *call) inputs(names []string) iter.Seq2[string, io.Reader] {
	if len(names) == 0 {
		names = []string{"-"}
	}
	return func(yield func(string, io.Reader) bool) {
		for _, name := range names {
			input := c.FD(0)
			if name != "-" {
				file, err := c.Open(name)
				if err != nil {
					c.report(err)
					continue
				}
				input = c.Stream(file)
			}
			if !yield(name, flushing{input, c.out}) {
				return
			}
		}
	}
}

// rawLines yields lines with their ends.
func (c *call) rawLines(input io.Reader) iter.Seq[string] {
	return func(yield func(string) bool) {
		reader := bufio.NewReader(input)
		for count := 1; ; count++ {
			line, err := reader.ReadString('\n')
			if count%8 == 0 {
				c.Step(1)
			}
			if line != "" && !yield(line) || err != nil {
				return
			}
		}
	}
}

// lines yields the lines of all the named files, without their ends.
func (c *call) lines(names []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, input := range c.inputs(names) {
			for line := range c.rawLines(input) {
				if !yield(strings.TrimSuffix(line, "\n")) {
					return
				}
			}
		}
	}
}
