package simulate_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/internal/cli/simulate"
	exit "github.com/wfconform/wfconform/internal/run"
)

type result struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

func run(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := simulate.Command()
	cmd.SetArgs(append([]string{}, args...))
	cmd.SetIn(strings.NewReader(stdin))
	cmd.SetOut(&stdout)
	cmd.SetErr(&stderr)
	status, err := 0, cmd.ExecuteContext(t.Context())
	if code, ok := errors.AsType[exit.Exit](err); ok {
		status = int(code)
	} else if err != nil {
		status = int(exit.NoAnswer)
	}
	return result{t, stdout.String(), stderr.String(), status}
}

// expect checks the exit status, and that each text is printed, however it is spaced.
func (r result) expect(status int, texts ...string) result {
	r.t.Helper()
	all := r.stdout + r.stderr
	if r.status != status {
		r.t.Errorf("exit status %d, want %d:\n%s", r.status, status, all)
	}
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(all), " "), text) {
			r.t.Errorf("%q is missing from:\n%s", text, all)
		}
	}
	return r
}

// ended checks JSON output: the phase, part of the message, and each pod's exit code.
func (r result) ended(phase, message string, pods ...string) {
	r.t.Helper()
	var wf struct {
		Metadata struct{ Name string }
		Status   struct {
			Phase, Message string
			Nodes          map[string]struct {
				Name, Type string
				Outputs    struct{ ExitCode *string }
			}
		}
	}
	if err := json.Unmarshal([]byte(r.stdout), &wf); err != nil {
		r.t.Fatalf("%v in:\n%s%s", err, r.stdout, r.stderr)
	}
	var got []string
	for _, node := range wf.Status.Nodes {
		if node.Type == "Pod" && node.Outputs.ExitCode != nil {
			got = append(got, strings.TrimPrefix(node.Name, wf.Metadata.Name)+"="+*node.Outputs.ExitCode)
		}
	}
	slices.Sort(got)
	slices.Sort(pods)
	if wf.Status.Phase != phase || !strings.Contains(wf.Status.Message, message) || !slices.Equal(got, pods) {
		r.t.Errorf("%s (%s) with %q\nwant %s (%s) with %q", wf.Status.Phase, wf.Status.Message, got, phase, message, pods)
	}
}

// workflow is named w, and starts at the template main.
func workflow(spec string, templates ...string) string {
	return fmt.Sprintf("---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {name: w}, spec: {entrypoint: main, templates: [{%s}], %s}}\n",
		strings.Join(templates, "}, {"), spec)
}

func sh(name, script string) string {
	return fmt.Sprintf("name: %s, container: {image: busybox, command: [sh, -c, %q]}", name, script)
}
