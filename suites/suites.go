package suites

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/spec"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

// Options say what to run. Fields may be added, so set them by name.
type Options struct {
	// Flags are those of `wfconform run`, such as "--target=target.yaml". Paths count from the test's folder.
	// Unlike that command, a test writes no report without --out, and has no simulated cluster.
	Flags []string
	// Fixtures holds scenario files to run besides the built-in ones. A file's path without its extension is its
	// id, which must be new. They can fail the test, but do not count towards conformance. Default: none.
	Fixtures fs.FS
	// Specs holds specs in Go to run besides the built-in ones, on the same terms as Fixtures. Default: none.
	Specs spec.Tree
}

// hasRun is as global as Ginkgo's suite, which ends the process if it is run twice.
var hasRun atomic.Bool

// Run plays the scenarios, and fails the test wherever `wfconform run` would exit with a status other than 0.
// It can be called once in a process.
func Run(t *testing.T, options Options) {
	t.Helper()
	parsed, err := options.parse()
	if err != nil {
		t.Fatalf("wfconform: Options.Flags: %v; see `wfconform run --help`", err)
	}
	if hasRun.Swap(true) {
		t.Fatal("wfconform: suites.Run works once in a process: give each call a package of its own, and use --repeat for -count")
	}
	ctx, stop := signal.NotifyContext(t.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := beforeTimeout(ctx, t)
	defer cancel()
	err = runTree(ctx, t, parsed, terminal.NewWriter(os.Stdout), rerunCommand(t))
	if code, isCode := errors.AsType[run.Exit](err); isCode && code == run.Failed {
		t.Error("wfconform: a scenario failed unexpectedly")
	} else if isCode {
		t.Error("wfconform: the run gave no answer: a scenario was inconclusive, a core one was skipped, or none was judged")
	} else if err != nil {
		t.Errorf("wfconform: %s", terminal.Inert(err.Error()))
	}
}

func (o Options) parse() (run.Options, error) {
	var parsed run.Options
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	parsed.Bind(flags)
	parsed.Out, parsed.Added, parsed.AddedSpecs = "", o.Fixtures, o.Specs
	err := flags.Parse(o.Flags)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	return parsed, err
}

// beforeTimeout ends the run before go test panics, which would leave no report, and workflows in the cluster.
func beforeTimeout(ctx context.Context, t *testing.T) (context.Context, context.CancelFunc) {
	deadline, isSet := t.Deadline()
	if !isSet {
		return context.WithCancel(ctx)
	}
	windUp := min(time.Until(deadline)/4, time.Minute)
	return context.WithDeadlineCause(ctx, deadline.Add(-windUp), errors.New("go test is about to time out: give it -timeout=0, or a longer time"))
}

// rerunCommand goes through the test, since only that has the added scenarios.
func rerunCommand(t *testing.T) func(id string) string {
	pkg := "."
	if info, isStamped := debug.ReadBuildInfo(); isStamped && info.Path != "" {
		pkg = strings.TrimSuffix(info.Path, ".test")
	}
	test, _, _ := strings.Cut(t.Name(), "/")
	return func(id string) string {
		return format.ShellLine([]string{"go", "test", pkg, "-count=1", "-run", "^" + test + "$", "-ginkgo.focus", " " + regexp.QuoteMeta(id) + "$"})
	}
}
