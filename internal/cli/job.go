package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/internal/cli/explore"
	"github.com/wfconform/wfconform/internal/run"
)

func attachCommand() *cobra.Command {
	var place harness.JobPlace
	var dir string
	var earlier run.Earlier
	command := &cobra.Command{
		Use:   "attach [ID]",
		Short: "Follow a run that was started with --job, and get its report",
		Long: `Follow a run or an exploration that was started with --job, and get its report.
Once that is saved, the Job is removed. Ctrl-C leaves the Job running.

ID is what the run printed. Without it, the namespace must have one such Job.
For a Job that this machine started on kind, the ID is all that it takes.

Exit status is that of the run.`,
		Example: "  wfconform attach x7k2m9qd --context staging -n conformance",
		Args:    needs(cobra.MaximumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 && args[0] == "" || command.Flags().Changed("out") && dir == "" {
				return errors.New("neither ID nor --out may be empty")
			}
			place.ID = append(args, "")[0]
			ctx, out := command.Context(), command.OutOrStdout()
			return run.AttachAt(ctx, place, func(job *harness.Job) error {
				switch job.Command {
				case run.JobOfSuite:
					return run.AttachSuite(ctx, job, cmp.Or(dir, run.DefaultOut), earlier, out)
				case explore.Job:
					if len(earlier) > 0 {
						return errors.New("--earlier is for a run, and this Job explores")
					}
					return explore.Attach(ctx, job, cmp.Or(dir, explore.DefaultOut), out)
				}
				return fmt.Errorf("the Job does %q, which this wfconform does not know: attach with the one that started it", job.Command)
			})
		},
	}
	run.BindExisting(command.Flags(), &place.Cluster)
	command.Flags().StringVar(&dir, "out", "", "the `folder` for the report (default "+run.DefaultOut+", or "+explore.DefaultOut+" for an exploration)")
	earlier.Bind(command.Flags())
	return command
}

func cancelCommand() *cobra.Command {
	var place harness.JobPlace
	command := &cobra.Command{
		Use:   "cancel ID",
		Short: "End a run that was started with --job, and remove all that it made",
		Long: `End a run or an exploration that was started with --job, and remove all that it
made. Its results are lost. ID is what the run printed.`,
		Example: "  wfconform cancel x7k2m9qd --context staging -n conformance",
		Args:    needs(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			// An empty one, as an unset variable gives, would take whichever Job is there.
			if place.ID = args[0]; place.ID == "" {
				return errors.New("the ID may not be empty")
			}
			if err := harness.CancelJob(command.Context(), place); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "removed the Job %s, and all that its run added\n", place.ID)
			return err
		},
	}
	run.BindExisting(command.Flags(), &place.Cluster)
	return command
}

// keeperCommand is what the pod that holds a Job's files runs.
func keeperCommand() *cobra.Command {
	return &cobra.Command{
		Use: harness.KeeperCommand + " ADDRESS", Short: "Give this program to a Job's pods", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			listener, err := net.Listen("tcp", args[0])
			if err != nil {
				return err
			}
			return harness.ServeKeeper(command.Context(), listener)
		},
	}
}

// shardCommand is what each pod of a Job runs.
func shardCommand() *cobra.Command {
	return &cobra.Command{
		Use: harness.ShardCommand + " COMMAND NAMESPACE ID", Short: "Do one shard of a Job", Hidden: true, Args: cobra.ExactArgs(3),
		RunE: func(command *cobra.Command, args []string) error {
			ctx, play := command.Context(), run.PlayShard
			if args[0] == explore.Job {
				play = explore.PlayShard
			}
			return harness.ServeShard(ctx, args[1], args[2], func(shard harness.Shard) error {
				return play(ctx, newOptions(), shard, command.OutOrStdout())
			})
		},
	}
}
