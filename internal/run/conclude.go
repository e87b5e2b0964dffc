package run

import (
	"errors"
	"fmt"
	"io"

	"github.com/wfconform/wfconform/internal/exit"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/terminal"
)

// Merge joins the shards of a run, and ends as the whole run would have.
func Merge(shards []reports.Saved, out string, progress io.Writer) error {
	report, evidence, err := archive.Merge(shards)
	if err != nil {
		return err
	}
	folder, release, err := claim(out)
	if err != nil {
		return err
	}
	defer release()
	return conclude(report, evidence, folder, Frontend{Progress: progress, PrintFailures: true})
}

// conclude prints and saves a report, and returns its exit status as an error.
func conclude(report *reports.Report, evidence reports.Evidence, out *reports.Folder, frontend Frontend) error {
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

// claim takes the folder of --out, which is nil where no report is wanted.
func claim(out string) (folder *reports.Folder, release func(), err error) {
	if out == "" {
		return nil, func() {}, nil
	}
	if folder, err = reports.Claim(out); err != nil {
		return nil, nil, fmt.Errorf("--out: %w", err)
	}
	return folder, folder.Release, nil
}

func save(report *reports.Report, evidence reports.Evidence, out *reports.Folder, progress io.Writer) error {
	if out == nil {
		return nil
	}
	if err := out.Write(report, evidence); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	_, _ = fmt.Fprintf(progress, "Report: %s\n", terminal.Safe(out.Path(reports.JSONFile)))
	_, _ = fmt.Fprintf(progress, "Page:   %s\n", terminal.Safe(out.Path(reports.HTMLFile)))
	return nil
}
