package suites_test

import (
	"flag"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/internal/simulation"
	"github.com/wfconform/wfconform/suites"
)

var options = run.Options{Harness: harness.Options{Simulator: simulation.Cluster{}}}

// TestMain gives the test the flags of `wfconform run`. It keeps a report only if asked, and never falls back to simulation.
func TestMain(m *testing.M) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	options.Bind(flags)
	options.Out, options.Harness.Cluster = "", "embedded,kind"
	flags.VisitAll(func(f *pflag.Flag) { flag.Var(f.Value, f.Name, f.Usage) })
	os.Exit(m.Run())
}

func TestConformance(t *testing.T) {
	bin := programstest.Dir(t)
	t.Setenv(programs.DirVariable, bin)
	if options.Out == "" {
		options.Out = t.TempDir()
	}
	ctx, stop := signal.NotifyContext(t.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	suite, _ := ginkgo.GinkgoConfiguration()
	if err := suites.RunTree(ctx, t, options, os.Stderr, nil); err != nil {
		t.Fatal(err)
	}
	if options.Target == "reference" && options.Fixtures == "" && !suite.DryRun {
		t.Run("agrees with simulation", func(t *testing.T) { agreesWithSimulation(t, bin, options.Out) })
		t.Run("no false expectation passes", func(t *testing.T) { noFalseExpectationPasses(t, options.Out) })
	}
}
