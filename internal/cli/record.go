package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/authoring/record"
	"github.com/wfconform/wfconform/internal/cli/simulate"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

type recordFlags struct {
	record.Options
	where      run.Options
	parameters []string
	stubs      []string
	out        string
}

func recordCommand() *cobra.Command {
	f := recordFlags{where: newOptions()}
	command := &cobra.Command{
		Use:   "record FILE...",
		Short: "Run a workflow from a bug report, and write a scenario of what it did",
		Long: `Run a workflow from a bug report, and write a scenario that expects what the engine
did, ready to be corrected. Give the templates and ConfigMaps that it needs too, as
files or a folder; - is standard input. The workflow's commands really run, so read
them first. One that would reach a server, storage or an object is refused.

Images become busybox, and what ties the workflow to the reporter's cluster is left
out. The scenario lists each change, and is played to see that it passes. A program that
busybox lacks gets a stand-in; if its output matters, the --stub to add is named.

Exit status is 0 if it does, 1 if it is written and the engine fails it already,
and 2 with no answer.`,
		Example: `  wfconform record bug.yaml --out scenarios/bug.yaml
  wfconform record bug.yaml templates/ --target argo --engine-dir ./argo --engine-version v3.6.12`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.out, "out", "", "a new `file` for the scenario (default: standard output)")
	flags.StringArrayVarP(&f.parameters, "parameter", "p", nil, "set a workflow parameter, as `NAME=VALUE`")
	flags.StringArrayVar(&f.stubs, "stub", nil, "say what a step does, as `NODE.FIELD=VALUE`; fields are exit, duration, oom, result and outputs.NAME")
	flags.BoolVar(&f.AsIs, "as-is", false, "keep images, service accounts, placement, unknown fields and references to what is missing")
	flags.BoolVar(&f.SideEffects, "side-effects", false, "let the workflow run its HTTP and resource templates, and use the storage that it names")
	flags.DurationVar(&f.Timeout, "timeout", record.DefaultTimeout, "how long a busy workflow is given to end")
	f.where.BindCluster(flags)
	cobra.CheckErr(command.MarkFlagFilename("out", "yaml", "yml"))
	return command
}

func (f *recordFlags) run(command *cobra.Command, files []string) error {
	say := func(text string) { _, _ = fmt.Fprintln(command.ErrOrStderr(), terminal.Safe(text)) }
	input, err := f.prepare(files, command.InOrStdin())
	if err != nil {
		return err
	}
	for _, change := range input.Changes {
		say(change)
	}
	engine, err := f.startEngine(command.Context(), say)
	if err != nil {
		return err
	}
	defer engine.driver.Close()
	recording, err := input.Record(engine, say)
	if err != nil {
		return err
	}
	if err := f.save(recording.Text, command.OutOrStdout()); err != nil {
		return err
	}
	if f.out != "" {
		id := strings.TrimSuffix(filepath.Base(f.out), filepath.Ext(f.out))
		f.where.Fixtures = f.out
		say("Wrote " + f.out + ". To run it:\n  " + f.where.RerunCommand(id))
	}
	return concludeRecording(recording.Verdict, say)
}

// recordedEngine is a driver as package record takes it.
type recordedEngine struct {
	ctx    context.Context
	driver *harness.Driver
	target *target.Target
}

func (e recordedEngine) Engine() (name, version string) { return e.target.Name, e.target.Version }

func (e recordedEngine) Play(s *scenario.Scenario) (result *results.Result, err error) {
	err = e.driver.Play(e.ctx, []*scenario.Scenario{s}, func(played *harness.Result) { result = played.Result })
	return result, err
}

func (f *recordFlags) startEngine(ctx context.Context, say func(string)) (e recordedEngine, err error) {
	if err := f.where.Check(); err != nil {
		return e, err
	}
	if e.target, err = f.where.Load(); err != nil {
		return e, err
	}
	if err := f.where.ChooseCluster(ctx, say); err != nil {
		return e, err
	}
	f.where.Out = ""
	e.ctx, e.driver = ctx, harness.New(f.where.Driver(e.target, say))
	if err = e.driver.CheckClients(nil); err == nil {
		err = e.driver.Start(ctx)
	}
	if err != nil {
		e.driver.Close()
	}
	return e, err
}

func (f *recordFlags) prepare(files []string, stdin io.Reader) (*record.Input, error) {
	if f.Timeout <= 0 {
		return nil, errors.New("--timeout must be positive")
	}
	var err error
	if f.Parameters, err = simulate.ParseParameters(f.parameters); err != nil {
		return nil, err
	}
	if f.Stubs, err = simulate.ParseStubs(f.stubs); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(f.out); err == nil {
		return nil, fmt.Errorf("--out: %s exists, and may hold your corrections: remove it, or name a new file", f.out)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("--out: %w", err)
	}
	documents, err := format.ReadAll(files, stdin)
	if err != nil {
		return nil, err
	}
	f.OnInstallation = f.where.Harness.Cluster == harness.Existing
	return record.Prepare(documents, f.Options)
}

// save falls back on standard output, so that a recording is never lost.
func (f *recordFlags) save(text string, stdout io.Writer) error {
	var err error
	if f.out != "" {
		if err = os.MkdirAll(filepath.Dir(f.out), 0o755); err == nil {
			err = writeNew(f.out, []byte(text))
		}
		if err == nil {
			return nil
		}
	}
	return errors.Join(err, printYAML(stdout, text))
}

func concludeRecording(verdict judge.Verdict, say func(string)) error {
	switch verdict.Outcome {
	case judge.Passed:
		say("The scenario passes on this engine. Now correct its `expect` to what should happen.")
		return nil
	case judge.Failed:
		say("The engine fails the scenario already:")
		for _, finding := range verdict.Findings {
			if finding.Blames() {
				say(fmt.Sprintf("  [%s] %s", finding.Check, finding.Message))
			}
		}
		return run.Failed
	default:
		return fmt.Errorf("the scenario is written, but could not be tried: %s", verdict.Reason)
	}
}
