package run

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports/archive"
)

const programName = "wfconform"

// rerunFlags say where and how a scenario is played.
var rerunFlags = []string{
	"cluster", "target", "engine-dir", "engine-version", "line", "kubeconfig", "context", "namespace",
	"node-image", "nodes", "reuse-cluster", "install", "allow-cluster-admin", "image", "fixtures", "repeat", "strict", "sweep", "fault-proxy",
}

// RerunCommand is a command line that runs one scenario as this run did, on a cluster of the same type.
func (o Options) RerunCommand(id string) string {
	return withFocus(o.command(thisProgram()), id)
}

func withFocus(command, id string) string {
	return command + " " + format.ShellLine([]string{"--focus", "^" + regexp.QuoteMeta(id) + "$"})
}

func thisProgram() string {
	if strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), ".test") {
		return programName
	}
	return os.Args[0]
}

// command is the run's command line, without its filters and its output.
func (o Options) command(program string) string {
	// Binding sets the defaults, so the values come after it.
	var bound Options
	var flags pflag.FlagSet
	bound.Bind(&flags)
	bound = o
	words := []string{program, "run"}
	for _, name := range rerunFlags {
		switch flag := flags.Lookup(name); {
		case flag.Value.String() == flag.DefValue:
		case flag.Value.Type() == "bool":
			words = append(words, "--"+name)
		default:
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	return format.ShellLine(words)
}

// portable is the run's command line for a reader of its published report.
func (o Options) portable(t *target.Target) string {
	portable := o
	portable.Harness.Existing, portable.Harness.Kind.Reuse, portable.Target = existing.Options{}, "", filepath.Base(o.Target)
	if !t.IsBuiltIn() {
		portable.Target = path.Join(archive.TargetDir, portable.Target)
	}
	if o.EngineDir != "" || t.EngineDir != "" {
		portable.EngineDir = "ENGINE_DIR"
	}
	if o.Fixtures != "" {
		portable.Fixtures = "FIXTURES"
	}
	return portable.command(programName)
}

// local maps what a report may hold of this machine to what stands for it once the report is published.
func (o Options) local(t *target.Target) map[string]string {
	local := map[string]string{o.command(thisProgram()): o.portable(t)}
	// A folder that is unknown is "", and cannot be in the report.
	home, _ := os.UserHomeDir()
	bin, _ := programs.Dir()
	for _, place := range [][2]string{
		{filepath.Dir(o.Target), "TARGET_DIR"}, {os.TempDir(), "TMPDIR"}, {".", "WORK_DIR"}, {home, "HOME"}, {bin, "BIN"},
		{o.Harness.Existing.Kubeconfig, "KUBECONFIG"}, {o.Fixtures, "FIXTURES"}, {cmp.Or(o.EngineDir, t.EngineDir), "ENGINE_DIR"},
	} {
		// Containers have a /tmp too, and it tells nothing of the machine.
		if whole, err := filepath.Abs(place[0]); err == nil && place[0] != "" && whole != "/" && whole != "/tmp" {
			local[whole] = place[1]
		}
	}
	return local
}
