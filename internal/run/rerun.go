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

// rerunCommand is a command line that runs one scenario as this run did, on a cluster of the same type.
func (o Options) rerunCommand(clusterType, id string) string {
	return o.command(thisProgram(), clusterType) + " " + format.ShellLine([]string{"--focus", "^" + regexp.QuoteMeta(id) + "$"})
}

func thisProgram() string {
	if strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), ".test") {
		return programName
	}
	return os.Args[0]
}

// command is the run's command line, without its filters and its output.
func (o Options) command(program, clusterType string) string {
	words := []string{program, "run"}
	add := func(flag, value, standard string) {
		if value != standard {
			words = append(words, "--"+flag, value)
		}
	}
	add("cluster", clusterType, "")
	add("target", o.Target, referenceTarget)
	add("engine-dir", o.EngineDir, "")
	add("engine-version", o.EngineVersion, "")
	add("line", o.Line, "")
	add("kubeconfig", o.Existing.Kubeconfig, "")
	add("context", o.Existing.Context, "")
	add("namespace", o.Existing.Namespace, "")
	add("node-image", o.NodeImage, "")
	add("nodes", strconv.Itoa(o.Nodes), "1")
	add("reuse-cluster", o.ReuseCluster, "")
	add("image", o.Image, "")
	add("fixtures", o.Fixtures, "")
	add("repeat", strconv.Itoa(o.Repeat), "1")
	addSwitch := func(flag string, isSet bool) {
		if isSet {
			words = append(words, "--"+flag)
		}
	}
	addSwitch("strict", o.Strict)
	addSwitch("sweep", o.Sweep)
	addSwitch("fault-proxy", o.Proxy)
	return format.ShellLine(words)
}

// local maps what a report may hold of this machine to what stands for it once the report is published.
func (o Options) local(t *target.Target, clusterType string) map[string]string {
	portable := o
	portable.Existing, portable.ReuseCluster, portable.Target = existing.Options{}, "", filepath.Base(o.Target)
	if o.EngineDir != "" {
		portable.EngineDir = "ENGINE_DIR"
	}
	if o.Fixtures != "" {
		portable.Fixtures = "FIXTURES"
	}
	local := map[string]string{o.command(thisProgram(), clusterType): portable.command(programName, clusterType)}
	// A folder that is unknown is "", and cannot be in the report.
	home, _ := os.UserHomeDir()
	bin, _ := programs.Dir()
	for _, place := range [][2]string{
		{filepath.Dir(o.Target), "TARGET_DIR"}, {os.TempDir(), "TMPDIR"}, {".", "WORK_DIR"}, {home, "HOME"}, {bin, "BIN"},
		{o.Existing.Kubeconfig, "KUBECONFIG"}, {o.Fixtures, "FIXTURES"}, {cmp.Or(o.EngineDir, t.EngineDir), "ENGINE_DIR"},
	} {
		// Containers have a /tmp too, and it tells nothing of the machine.
		if path, err := filepath.Abs(place[0]); err == nil && place[0] != "" && path != "/" && path != "/tmp" {
			local[path] = place[1]
		}
	}
	return local
}
