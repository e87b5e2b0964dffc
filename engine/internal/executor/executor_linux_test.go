package executor

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func runShell(t *testing.T, plan *Plan, script string) (int, *Report) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	code, report, err := Run(plan, []string{"sh", "-c", script}, log)
	if err != nil {
		t.Fatal(err)
	}
	return code, report
}

func TestOutputsAreCollectedWhateverTheExitCode(t *testing.T) {
	t.Chdir(t.TempDir())
	plan := &Plan{CaptureResult: true, Outputs: []Output{{Name: "here", Path: "file"}, {Name: "missing", Path: "none"}, {Name: "folder", Path: "."}}}
	code, report := runShell(t, plan, "sleep 600 & head -c 900000 /dev/zero; echo end; echo value > file; exit 7")
	if code != 7 || len(report.Stdout) != MaxOutputBytes || !strings.HasSuffix(report.Stdout, "end\n") {
		t.Errorf("exit code %d, %d bytes of output", code, len(report.Stdout))
	}
	if len(report.Files) != 1 || report.Files["here"] != "value\n" || !strings.Contains(report.Problem, "folder") {
		t.Errorf("files %q, problem %q", report.Files, report.Problem)
	}
}

func TestTheDeadlineSendsSIGTERM(t *testing.T) {
	plan := &Plan{Deadline: time.Now().Add(100 * time.Millisecond), GraceSeconds: 600}
	if code, _ := runShell(t, plan, "sleep 600; exit 10"); code != 143 || time.Now().Before(plan.Deadline) {
		t.Errorf("exit code %d, %s after the deadline", code, time.Since(plan.Deadline))
	}
}

func TestSIGKILLFollowsTheGracePeriod(t *testing.T) {
	// A stopped process does not act on SIGTERM, whether or not it has had time to set a trap.
	pid, err := syscall.ForkExec("/bin/sh", []string{"sh", "-c", "sleep 600"}, &syscall.ProcAttr{Sys: &syscall.SysProcAttr{Setsid: true}})
	if err != nil {
		t.Fatal(err)
	}
	if err := syscall.Kill(pid, syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	if _, err := syscall.Wait4(pid, nil, syscall.WUNTRACED, nil); err != nil {
		t.Fatal(err)
	}
	start := time.Now()
	if code := supervise(&Plan{Deadline: start, GraceSeconds: 1}, pid, nil); code != 137 || time.Since(start) < time.Second {
		t.Errorf("exit code %d after %s", code, time.Since(start))
	}
}

func TestSignalsReachTheCommand(t *testing.T) {
	if code, _ := runShell(t, &Plan{}, `trap "exit 42" USR1; kill -USR1 $PPID; while :; do sleep 1; done`); code != 42 {
		t.Errorf("exit code %d", code)
	}
}

func TestAMissingCommandIsAnError(t *testing.T) {
	if _, _, err := Run(&Plan{CaptureResult: true}, []string{"no-such-command"}, os.Stdout); err == nil {
		t.Error("no error")
	}
}

func TestInstallLeavesThePlanAndScriptForAnyUser(t *testing.T) {
	dir := t.TempDir()
	if err := Install("/bin/sh", dir, []string{`{"script":"echo \u00`, `24x"}`}); err != nil {
		t.Fatal(err)
	}
	if plan, err := Load(dir); err != nil || plan.Script != "echo $x" {
		t.Errorf("got %+v, %v", plan, err)
	}
	for _, name := range []string{"executor", "script"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm() != 0o755 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestSendOutlastsPassingFaults(t *testing.T) {
	for name, c := range map[string]struct {
		replies []int
		stored  bool
	}{
		"a lost reply": {[]int{500, 429, 409}, true},
		"no right":     {[]int{403}, false},
	} {
		replies := make(chan int, len(c.replies))
		for _, code := range c.replies {
			replies <- code
		}
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var result TaskResult
			if err := json.NewDecoder(r.Body).Decode(&result); err != nil || result.Metadata.Name != "pod-uid" || result.Report.Stdout != "out" {
				t.Errorf("%s: got %+v, %v", name, result, err)
			}
			w.WriteHeader(<-replies)
		}))
		sender := &Sender{Client: server.Client(), Server: server.URL}
		err := sender.Send(t.Context(), Owner{Namespace: "ns"}, "pod-uid", &Report{Stdout: "out"})
		if server.Close(); (err == nil) != c.stored || len(replies) > 0 {
			t.Errorf("%s: got %v with %d replies unused", name, err, len(replies))
		}
	}
}
