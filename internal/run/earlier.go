package run

import (
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/terminal"
	"github.com/wfconform/wfconform/reports/trend"
)

// Earlier are the paths of --earlier.
type Earlier []string

// Bind declares the flag.
func (e *Earlier) Bind(flags *pflag.FlagSet) {
	flags.StringArrayVar((*[]string)(e), "earlier", nil, "a `folder` of earlier runs, to mark each failure as new, old or flaky; repeat it to give more")
}

// Before reads the runs that came before a report. The result is nil if the flag was not given.
func (e Earlier) Before(report *reports.Report, notes io.Writer) (*trend.Past, error) {
	if len(e) == 0 {
		return nil, nil
	}
	shelf, err := ReadShelf(e, notes)
	if err != nil {
		return nil, fmt.Errorf("--earlier: %w", err)
	}
	return trend.Before(report, shelf.Runs), nil
}

// Mark puts the news into a finished report, if the flag was given.
func (e Earlier) Mark(report *reports.Report, notes io.Writer) error {
	past, err := e.Before(report, notes)
	if past != nil {
		past.Mark()
	}
	return err
}

// ReadShelf reads stored runs, and tells which it had to leave out.
func ReadShelf(paths []string, notes io.Writer) (*trend.Shelf, error) {
	shelf, err := trend.Read(paths...)
	if err != nil {
		return nil, err
	}
	const mostNamed = 3
	for _, problem := range shelf.LeftOut[:min(len(shelf.LeftOut), mostNamed)] {
		_, _ = fmt.Fprintf(notes, "Note: a report is left out: %s\n", terminal.OneLine(problem.Error()))
	}
	if more := len(shelf.LeftOut) - mostNamed; more > 0 {
		_, _ = fmt.Fprintf(notes, "Note: more reports are left out: %d.\n", more)
	}
	return shelf, nil
}
