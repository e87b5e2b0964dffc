package run

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/terminal"
)

// Exit is an error that sets the exit status. The command has already said why.
type Exit int

const (
	// Failed means that there is an answer, and it is no.
	Failed Exit = 1
	// NoAnswer means bad input, no cluster, or nothing judged.
	NoAnswer Exit = 2
)

func (c Exit) Error() string { return "exit status " + strconv.Itoa(int(c)) }

// errUnsaved marks a report that is not on the disk.
var errUnsaved = errors.New("write the report")

// Output is where a report goes: to the terminal, and to the folder of --out if there is one.
type Output struct {
	folder   *reports.Folder
	terminal io.Writer
	// Listing is printed between the news and the failures.
	Listing string
}

// ClaimOutput takes a folder for a report until Release. It is "" where none is wanted.
func ClaimOutput(dir string, terminal io.Writer) (o Output, err error) {
	if o.terminal = terminal; dir == "" {
		return o, nil
	}
	if o.folder, err = reports.Claim(dir); err != nil {
		return o, fmt.Errorf("--out: %w", err)
	}
	return o, nil
}

// Release lets other writers have the folder.
func (o Output) Release() {
	if o.folder != nil {
		o.folder.Release()
	}
}

// Conclude prints and saves a report, and returns its exit status as an error.
func (o Output) Conclude(report *reports.Report, evidence reports.Evidence, printFailures bool) error {
	report.Conclude()
	text := report.Lead()
	if text != "" && o.Listing != "" {
		text += "\n"
	}
	if text += o.Listing; printFailures {
		text += report.Failures()
	}
	text += "\n" + report.Summary()
	_, _ = io.WriteString(o.terminal, terminal.Safe(text))
	err := o.save(report, evidence)
	if err == nil && o.folder != nil {
		_, _ = fmt.Fprintf(o.terminal, "Report: %s\n", terminal.Safe(o.folder.Path(reports.JSONFile)))
		_, _ = fmt.Fprintf(o.terminal, "Page:   %s\n", terminal.Safe(o.folder.Path(reports.HTMLFile)))
	}
	if report.Aborted != "" {
		err = errors.Join(errors.New("the run ended early: "+report.Aborted), err)
	}
	if status := report.ExitStatus(); err == nil && status != 0 {
		return Exit(status)
	}
	return err
}

func (o Output) save(report *reports.Report, evidence reports.Evidence) error {
	if o.folder == nil {
		return nil
	}
	if err := o.folder.Write(report, evidence); err != nil {
		return fmt.Errorf("%w: %w", errUnsaved, err)
	}
	return nil
}
