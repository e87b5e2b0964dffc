// Package check is the command `wfconform check`, which says what a version of Argo, or an upgrade, means for a user's workflows.
package check

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/check"
	"github.com/wfconform/wfconform/internal/cli/simulate"
	"github.com/wfconform/wfconform/internal/defect"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

// defaultOut is where differences go, which would otherwise be lost.
const defaultOut = "reports/check"

// request is the command's flags.
type request struct {
	run.Options
	against              run.TargetOptions
	parameters           []string
	output               string
	mostPaths, mostPlays int
	verbose              bool
}

// Command takes the options of a run as the program has them before any flag.
func Command(options run.Options) *cobra.Command {
	r := &request{Options: options}
	command := &cobra.Command{
		Use:   "check PATH... --engine-version V",
		Short: "Say which of Argo's defects your workflows can step on, and what an upgrade changes",
		Long: `Say which of Argo's defects your workflows can step on, and what an upgrade changes.

Give files or folders of Workflows, WorkflowTemplates and CronWorkflows. Each is walked down
its paths in virtual time: each step failing, each branch, a deadline, a stop, a manual retry.
Stand-ins take the place of its programs, requests and artifacts, so none of those runs.

--against-version is the release that you have now. With --against or --against-dir, the
paths are also played on both engines, and each difference is saved as a scenario.

The exit status is 1 if a workflow can step on a defect or, with two versions, if the upgrade
brings one. Otherwise it is 2 if a workflow got no answer or only a partial one, and else 0.`,
		Example: `  wfconform check workflows/ --engine-version v3.6.12
  wfconform check workflows/ --engine-version v4.1.2 --against-version v3.6.12
  wfconform check workflows/ --engine-dir ./new --engine-version v4.1.2 --against-dir ./old --against-version v3.6.12`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("name the files or folders of your workflows, or - for standard input")
			}
			return nil
		},
		RunE: r.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	r.BindCluster(flags)
	r.Target = defect.Argo
	flags.Lookup("target").DefValue = defect.Argo
	flags.StringVar(&r.against.EngineVersion, "against-version", "", "the `version` that you upgrade from")
	flags.StringVar(&r.against.Target, "against", "", "play on this second engine too: argo, reference, or a target file")
	flags.StringVar(&r.against.EngineDir, "against-dir", "", "the `folder` of that engine's programs; it implies --against argo")
	flags.StringArrayVarP(&r.parameters, "parameter", "p", nil, "set a parameter of each workflow that has it, as `NAME=VALUE`")
	flags.StringVarP(&r.output, "output", "o", "text", "`FORMAT`: text or json")
	flags.BoolVarP(&r.verbose, "verbose", "v", false, "also list the stand-ins, and the defects that any workflow can step on")
	flags.StringVar(&r.Out, "out", "", "the `folder` for a scenario of each warning and difference (default with two engines: "+defaultOut+", for differences only)")
	flags.IntVar(&r.mostPaths, "max-paths", check.DefaultMostPaths, "walk at most this many paths of a workflow, and fewer of a very large one")
	flags.IntVar(&r.mostPlays, "max-plays", 30, "with two engines, play at most this many paths of a workflow")
	return command
}

func (r *request) hasEngines() bool { return r.against.Target != "" || r.against.EngineDir != "" }

func (r *request) validate(command *cobra.Command) error {
	switch {
	case r.output != "text" && r.output != "json":
		return fmt.Errorf("--output %q: the formats are text and json", r.output)
	case r.mostPaths < 1 || r.mostPlays < 1:
		return errors.New("--max-paths and --max-plays must be at least 1")
	case r.against.Target == "reference" && r.against.EngineDir != "":
		return errors.New("--against-dir is for another engine than the reference")
	case r.hasEngines():
		return r.Check()
	}
	for _, name := range []string{"engine-dir", "cluster", "image", "node-image", "nodes", "keep-cluster", "reuse-cluster", "install", "allow-cluster-admin", "kubeconfig", "context", "namespace", "max-plays"} {
		if command.Flags().Changed(name) {
			return fmt.Errorf("--%s is for playing on two engines: give --against or --against-dir too, or leave it out", name)
		}
	}
	return nil
}

func (r *request) run(command *cobra.Command, paths []string) error {
	parameters, err := simulate.ParseParameters(r.parameters)
	if err = cmp.Or(r.validate(command), err); err != nil {
		return err
	}
	sides, err := r.sides()
	if err != nil {
		return err
	}
	in, err := check.Read(paths, command.InOrStdin())
	if err != nil {
		return err
	}
	// A play leaves much garbage and keeps little.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30)
	ctx := command.Context()
	results, err := in.Check(ctx, check.Options{Defects: sides.defects(), Parameters: parameters, MostPaths: r.mostPaths})
	if err != nil {
		return err
	}
	if err := checkParameters(parameters, results); err != nil {
		return err
	}
	report := newReport(sides, results)
	say := func(text string) { _, _ = fmt.Fprintln(command.ErrOrStderr(), terminal.Safe(text)) }
	trouble := r.deepen(ctx, sides, report, say)
	report.conclude()
	if err := errors.Join(r.write(command.OutOrStdout(), report), trouble); err != nil {
		return err
	}
	return report.exit()
}

// checkParameters catches a misspelt name, which would otherwise leave the real parameter as it was.
func checkParameters(parameters map[string]string, results []*check.Result) error {
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		if !slices.ContainsFunc(results, func(result *check.Result) bool { return result.Err != nil || slices.Contains(result.Parameters, name) }) {
			return fmt.Errorf("-p %s: no workflow has that parameter", name)
		}
	}
	return nil
}

// deepen saves the warnings as scenarios, and plays on the engines. After an error, the report still has all that was learnt.
func (r *request) deepen(ctx context.Context, sides sides, report *report, say func(string)) error {
	if r.Out != "" {
		if err := report.saveWarnings(ctx, r.Out, r.verbose); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
	}
	if !r.hasEngines() {
		return nil
	}
	r.Out = cmp.Or(r.Out, defaultOut)
	return r.playAll(ctx, sides, report, say)
}

func (r *request) write(out io.Writer, report *report) error {
	text := report.text(r.verbose)
	if r.output == "json" {
		encoded, err := json.MarshalIndent(report, "", "  ")
		if err != nil {
			return err
		}
		text = terminal.SafeJSON(string(encoded)) + "\n"
	}
	_, err := io.WriteString(out, text)
	return err
}
