package run

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/target"
)

const programName = "wfconform"

// RerunCommand is a command line that runs one scenario as this run did, on a cluster of the same type.
func (o Options) RerunCommand(id string) string {
	return o.command(thisProgram()) + " " + format.ShellLine([]string{"--focus", "^" + regexp.QuoteMeta(id) + "$"})
}

func thisProgram() string {
	if strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), ".test") {
		return programName
	}
	return os.Args[0]
}

// command is the run's command line, without its filters and its output.
func (o Options) command(program string) string {
	words := []string{program, "run"}
	add := func(flag, value, standard string) {
		if value != standard {
			words = append(words, "--"+flag, value)
		}
	}
	add("cluster", string(o.Harness.Cluster), "")
	add("target", o.Target, referenceTarget)
	add("engine-dir", o.EngineDir, "")
	add("engine-version", o.EngineVersion, "")
	add("line", o.Line, "")
	add("kubeconfig", o.Harness.Existing.Kubeconfig, "")
	add("context", o.Harness.Existing.Context, "")
	add("namespace", o.Harness.Existing.Namespace, "")
	add("node-image", o.Harness.Kind.NodeImage, "")
	add("nodes", strconv.Itoa(o.Harness.Kind.Nodes), "1")
	add("reuse-cluster", o.Harness.Kind.Reuse, "")
	add("image", o.Harness.Image, "")
	add("fixtures", o.Fixtures, "")
	add("repeat", strconv.Itoa(o.Harness.Repeat), "1")
	addSwitch := func(flag string, isSet bool) {
		if isSet {
			words = append(words, "--"+flag)
		}
	}
	addSwitch("strict", o.Harness.Strict)
	addSwitch("sweep", o.Harness.Sweep)
	addSwitch("fault-proxy", o.Harness.Proxy)
	return format.ShellLine(words)
}

// local maps what a report may hold of this machine to what stands for it once the report is published.
func (o Options) local(t *target.Target) map[string]string {
	portable := o
	portable.Harness.Existing, portable.Harness.Kind.Reuse, portable.Target = existing.Options{}, "", filepath.Base(o.Target)
	if o.EngineDir != "" {
		portable.EngineDir = "ENGINE_DIR"
	}
	if o.Fixtures != "" {
		portable.Fixtures = "FIXTURES"
	}
	local := map[string]string{o.command(thisProgram()): portable.command(programName)}
	// A folder that is unknown is "", and cannot be in the report.
	home, _ := os.UserHomeDir()
	bin, _ := programs.Dir()
	for _, place := range [][2]string{
		{filepath.Dir(o.Target), "TARGET_DIR"}, {os.TempDir(), "TMPDIR"}, {".", "WORK_DIR"}, {home, "HOME"}, {bin, "BIN"},
		{o.Harness.Existing.Kubeconfig, "KUBECONFIG"}, {o.Fixtures, "FIXTURES"}, {cmp.Or(o.EngineDir, t.EngineDir), "ENGINE_DIR"},
	} {
		// Containers have a /tmp too, and it tells nothing of the machine.
		if path, err := filepath.Abs(place[0]); err == nil && place[0] != "" && path != "/" && path != "/tmp" {
			local[path] = place[1]
		}
	}
	return local
}
