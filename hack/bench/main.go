//go:build linux

// Bench measures the project's speed targets and prints them as a Markdown table.
// Run it from the repository's root. See docs/results/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// bench holds the flags, and the folder for generated scenarios and their reports.
type bench struct {
	bin, releaseBin      string
	argoDir, argoVersion string
	kind                 bool
	nodeImage            string
	shrink               int
	focus                string

	scratch string
	// usages are those of the runs so far, in order.
	usages []usage
}

func main() {
	var b bench
	flag.StringVar(&b.bin, "bin", "bin", "the `folder` of the built programs")
	flag.StringVar(&b.releaseBin, "release-bin", "", "compare with the last release, whose built programs are in this `folder`")
	flag.StringVar(&b.argoDir, "argo-dir", "", "compare with the build of Argo in this `folder`")
	flag.StringVar(&b.argoVersion, "argo-version", "v4.1.2", "the `version` of that build")
	flag.BoolVar(&b.kind, "kind", false, "compare with kind, which needs Docker")
	flag.StringVar(&b.nodeImage, "node-image", "", "kind's node `image`")
	flag.IntVar(&b.shrink, "shrink", 1, "divide the generated work by `N`, to try the bench itself")
	flag.StringVar(&b.focus, "focus", "", "limit the whole suite to the ids that match a `regexp`")
	names := flag.String("rows", "", "the rows to measure, of "+strings.Join(rowNames(), ",")+" (default: all)")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := b.measure(ctx, *names, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

// measure goes on after a row that fails. A target that is missed is no error.
func (b *bench) measure(ctx context.Context, names string, out io.Writer) error {
	chosen, err := chooseRows(names)
	if err = errors.Join(err, b.check()); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "wfconform-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	var table strings.Builder
	var failures []error
	for _, r := range chosen {
		figures, err := r.measure(b, ctx)
		if err != nil {
			figures = []figure{{measured: "failed"}}
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
		}
		for _, f := range figures {
			fmt.Fprintf(&table, "| %s | %s | %s | %s |\n", r.work, f.target, f.measured, b.verdict(f))
		}
		if ctx.Err() != nil {
			break
		}
	}
	_, err = fmt.Fprintf(out, "%s\n\n| Work | Target | Measured | Met |\n|---|---|---|---|\n%s\n%s", b.heading(), &table, usageTable(b.usages))
	return errors.Join(append(failures, err)...)
}

func (b *bench) check() (err error) {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q: rows are chosen with -rows", flag.Arg(0))
	case b.shrink < 1:
		return errors.New("-shrink must be at least 1")
	}
	if b.bin, err = filepath.Abs(b.bin); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(b.bin, "wfconform")); err != nil {
		return fmt.Errorf("run `make build` first: %w", err)
	}
	if b.releaseBin != "" {
		if b.releaseBin, err = filepath.Abs(b.releaseBin); err == nil {
			_, err = os.Stat(filepath.Join(b.releaseBin, "wfconform"))
		}
		if err != nil {
			return fmt.Errorf("-release-bin: %w", err)
		}
	}
	if b.argoDir != "" {
		if _, err := os.Stat(filepath.Join(b.argoDir, "workflow-controller")); err != nil {
			return fmt.Errorf("-argo-dir: %w", err)
		}
	}
	return nil
}

// isTrial reports less work than the targets are set for.
func (b *bench) isTrial() bool { return b.shrink > 1 || b.focus != "" }

func (b *bench) heading() string {
	heading := fmt.Sprintf("Measured on %d cores, %s/%s, with %s.", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	if b.isTrial() {
		heading += " This was less work than the targets are set for."
	}
	return heading
}

func (b *bench) verdict(f figure) string {
	switch {
	case f.met == nil || b.isTrial():
		return ""
	case *f.met:
		return "yes"
	}
	return "**no**"
}
