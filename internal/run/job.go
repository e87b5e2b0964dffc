package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/reports/terminal"
)

// mostShards guards a cluster against a slip of the hand. Each shard copies the program and watches the engine.
const mostShards = 100

// BindJob declares the flags that move the work into the cluster.
func (o *Options) BindJob(flags *pflag.FlagSet) {
	flags.IntVar(&o.Job.Shards, "job", 0, "kind, existing: run inside the cluster, as a Job of `N` shards that goes on if this command ends")
	flags.StringVar(&o.Job.Account, "job-account", "", "the service `account` of the Job's pods (default: a new one, with the Role that the command manifests prints)")
}

func (o Options) checkJob() error {
	switch h := o.Harness; {
	case o.Job.Shards == 0 && o.Job.Account != "":
		return errors.New("--job-account needs --job")
	case o.Job.Shards == 0:
	case o.Job.Shards < 0 || o.Job.Shards > mostShards:
		return fmt.Errorf("--job is the number of shards, from 1 to %d", mostShards)
	case h.Cluster != harness.Existing && h.Cluster != harness.Kind:
		return errors.New("--job needs --cluster existing or kind, as those can outlast this command")
	case o.Shard != "":
		return errors.New("--job and --shard do not go together: the Job makes the shards")
	case o.Out == "":
		return errors.New("--job needs a folder as --out, or the results would be lost")
	}
	return nil
}

// JobCommand is the command line that does something, such as attach, to a Job.
func JobCommand(verb string, place harness.JobPlace, more ...string) string {
	words := []string{thisProgram(), verb, place.ID}
	for _, flag := range [][2]string{{"--kubeconfig", place.Cluster.Kubeconfig}, {"--context", place.Cluster.Context}, {"-n", place.Cluster.Namespace}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	return format.ShellLine(append(words, more...))
}

// HandOver starts a Job on a driver that has started, and tells how to come back to it.
func (o Options) HandOver(ctx context.Context, driver *harness.Driver, work harness.JobWork, say func(string)) error {
	say("copying wfconform and its input into the cluster")
	if err := driver.StartJob(ctx, o.Job, work); err != nil {
		return err
	}
	place := driver.JobPlace()
	say(fmt.Sprintf("the Job %s has started, and goes on if this command ends; shards: %d\n%s", place.ID, o.Job.Shards, waysBack(place, o.Out)))
	return nil
}

func waysBack(place harness.JobPlace, dir string) string {
	return fmt.Sprintf("  to get its report: %s\n  to end it:         %s", JobCommand("attach", place, "--out", dir), JobCommand("cancel", place))
}

// Gather makes one report of a Job's results. Its error is the command's, and isSaved says that nothing is lost if the Job goes.
type Gather func(head string, shards []harness.ShardResult) (isSaved bool, err error)

// Attach shows a Job's progress, gathers its results into the folder dir, and then removes it.
func Attach(ctx context.Context, job *harness.Job, dir string, out io.Writer, gather Gather) error {
	say := func(text string) { _, _ = fmt.Fprintln(out, terminal.Safe(text)) }
	isOver, err := collect(ctx, job, say, gather)
	if !isOver && !errors.Is(err, harness.ErrJobLost) {
		if ctx.Err() != nil {
			err = errInterrupted
		}
		return fmt.Errorf("%w\nThe Job %s is still in the cluster.\n%s", err, job.Place.ID, waysBack(job.Place, dir))
	}
	say("removing the Job, and all that its run added")
	if removeErr := job.Remove(ctx); removeErr != nil {
		say(fmt.Sprintf("left behind, for `wfconform clean`: %v", removeErr))
	}
	return err
}

func collect(ctx context.Context, job *harness.Job, say func(string), gather Gather) (isSaved bool, err error) {
	if err := job.Follow(ctx, say); err != nil {
		return false, err
	}
	temp, err := os.MkdirTemp("", "wfconform-job-")
	if err != nil {
		return false, err
	}
	remove := programs.Janitor(temp)
	defer func() { _ = remove() }()
	head, shards, err := job.Collect(ctx, temp)
	if err != nil {
		return false, err
	}
	return gather(head, shards)
}

// AttachAt opens a Job for the length of a call.
func AttachAt(ctx context.Context, place harness.JobPlace, attach func(*harness.Job) error) error {
	job, err := harness.OpenJob(ctx, place)
	if err != nil {
		return err
	}
	defer job.Close()
	return attach(job)
}
