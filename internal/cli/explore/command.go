// Package explore is the command `wfconform explore`.
package explore

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/explore/generate"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/archive"
)

// DefaultOut is where the findings go.
const DefaultOut = "reports/explore"

// largestSeed is the last whole number that every reader of JSON keeps.
const largestSeed = 1<<53 - 1

// request is the command's flags.
type request struct {
	run.Options
	against   run.TargetOptions
	length    time.Duration
	workflows int
	seed      uint64
	noKnown   bool
	features  []string
}

// Command takes the options of a run as the program has them before any flag.
func Command(options run.Options) *cobra.Command {
	r := &request{Options: options}
	command := &cobra.Command{
		Use:   "explore",
		Short: "Look for unknown bugs, by playing generated workflows",
		Long: `Look for unknown bugs, by playing generated workflows.

Each finding is shrunk, confirmed, and saved as a scenario and a bug report.
Exit status is 1 with a finding that the target does not list, 0 without,
and 2 with no answer.`,
		Example: `  wfconform explore --target argo --engine-dir ./argo --engine-version v4.1.2 --time 30m
  wfconform explore --target fork.yaml --against upstream.yaml
  wfconform explore --cluster simulated --time 10s --seed 1`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if !command.Flags().Changed("seed") {
				r.seed = rand.Uint64N(1_000_000_000)
			}
			return r.explore(command.Context(), r.recorder(command.OutOrStdout()))
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	r.BindCluster(flags)
	r.BindJob(flags)
	flags.DurationVar(&r.length, "time", 10*time.Minute, "how long to explore; what is being shrunk then is finished")
	flags.IntVar(&r.workflows, "workflows", 0, "stop after trying this many workflows (default: no limit)")
	flags.Uint64Var(&r.seed, "seed", 0, "the `number` that decides which workflows are drawn (default: a random one)")
	flags.StringVar(&r.Shard, "shard", "", "draw the Ith of N different series of workflows from the seed, as `I/N`")
	flags.StringSliceVar(&r.features, "features", nil, "draw only workflows with one of these `features`: "+strings.Join(generate.Features(), ", "))
	flags.StringVar(&r.against.Target, "against", "", "a second engine as the oracle: reference, argo, or a target file")
	flags.StringVar(&r.against.EngineDir, "against-dir", "", "the `folder` of that engine's programs")
	flags.StringVar(&r.against.EngineVersion, "against-version", "", "that engine's `version`")
	flags.BoolVar(&r.noKnown, "no-known", false, "forget the target's known failures and the rules' notes, to see what is found unaided")
	flags.StringVar(&r.Out, "out", DefaultOut, "the `folder` for the findings; a later run there goes on from them")
	return command
}

// check returns the number of the shard.
func (r *request) check() (shard int, err error) {
	for _, name := range r.features {
		if !slices.Contains(generate.Features(), name) {
			return 0, fmt.Errorf("--features: %q is none of %s", name, strings.Join(generate.Features(), ", "))
		}
	}
	switch {
	case r.length <= 0:
		return 0, errors.New("--time must be more than 0, such as 10m")
	case r.workflows < 0:
		return 0, errors.New("--workflows cannot be negative")
	case r.seed > largestSeed:
		return 0, errors.New("--seed must be below 2^53, so that every reader of findings.json keeps it")
	case r.Out == "":
		return 0, errors.New("--out needs a folder, or the findings would be lost")
	case r.against.Target == "" && r.against != run.TargetOptions{}:
		return 0, errors.New("--against-dir and --against-version need --against")
	case r.against.Target == "reference" && r.against.EngineDir != "":
		return 0, errors.New("--against-dir is for another engine than the reference")
	case r.against.Target != "" && r.Job.Shards != 0:
		return 0, errors.New("--job and --against do not go together: the second engine needs a cluster of its own")
	case r.Shard != "":
		if shard, _, err = archive.ParseShard(r.Shard); err != nil {
			return 0, err
		}
	}
	return shard, r.Check()
}
