package main

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"time"
)

var importPath = regexp.MustCompile(`^[\w./~-]+\n$`)

// showProgress turns the package names that `go build -v` prints into a count, at most one line
// a period, and passes on the rest. The total is a bound, as Go names no package that it has cached.
func showProgress(out io.Writer, verbose io.Reader, period time.Duration, subject string, total func() int) {
	start := time.Now()
	lines, count, last := bufio.NewReader(verbose), 0, start
	for {
		line, err := lines.ReadString('\n')
		if !importPath.MatchString(line) {
			_, _ = io.WriteString(out, line)
		} else if count++; time.Since(last) >= period {
			_, _ = fmt.Fprintf(out, "%6s  %s: compiling package %d of at most %d\n", time.Since(start).Round(time.Second), subject, count, total())
			last = time.Now()
		}
		if err != nil {
			return
		}
	}
}
