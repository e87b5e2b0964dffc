package run

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/wfconform/wfconform/internal/exit"
	"github.com/wfconform/wfconform/internal/results"
	"github.com/wfconform/wfconform/internal/terminal"
	"github.com/wfconform/wfconform/reports"
)

// Merge joins the shards of a run, and ends as the whole run would have.
func Merge(shards []reports.Saved, out string, progress io.Writer) error {
	report, evidence, err := results.Merge(shards)
	if err != nil {
		return err
	}
	return conclude(report, evidence, out, Frontend{Progress: progress, PrintFailures: true})
}

// conclude prints and saves a report, and returns its exit status as an error.
func conclude(report *reports.Report, evidence reports.Evidence, out string, frontend Frontend) error {
	report.Conclude()
	text := "\n" + report.Summary()
	if frontend.PrintFailures {
		text = report.Failures() + text
	}
	_, _ = io.WriteString(frontend.Progress, terminal.Safe(text))
	err := save(report, evidence, out, frontend.Progress)
	if report.Aborted != "" {
		err = errors.Join(errors.New("the run ended early: "+report.Aborted), err)
	}
	if status := report.ExitStatus(); err == nil && status != 0 {
		return exit.Code(status)
	}
	return err
}

func save(report *reports.Report, evidence reports.Evidence, out string, progress io.Writer) error {
	if out == "" {
		return nil
	}
	if err := report.Write(out, evidence); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	_, _ = fmt.Fprintf(progress, "Report: %s\n", terminal.Safe(filepath.Join(out, reports.JSONFile)))
	_, _ = fmt.Fprintf(progress, "Page:   %s\n", terminal.Safe(filepath.Join(out, reports.HTMLFile)))
	return nil
}
