package embedded_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/programs/programstest"
)

// playLauncher runs a pod that is hard to clean up after, and prints the
// cluster's folder. It closes the cluster when that is lost or its input ends.
func playLauncher(args []string) error {
	ctx := context.Background()
	c, err := embedded.Start(ctx, optionsIn(args[0]))
	if err != nil {
		return err
	}
	pod := newPod("busybox", "sh", "-c", `mkdir -p /v/a/b; chmod 0 /v/a; setsid sleep 600 & touch /tmp/up; sleep 600`)
	if _, err := runUntil(ctx, c, withMemoryLimit(withVolume(pod)), corev1.PodRunning); err != nil {
		return err
	}
	fmt.Println(filepath.Dir(c.Kubeconfig()))
	dismissed := make(chan error)
	go func() {
		_, err := io.Copy(io.Discard, os.Stdin)
		dismissed <- err
	}()
	select {
	case err = <-c.Lost():
	case err = <-dismissed:
	}
	return errors.Join(err, c.Close(ctx), c.Close(ctx))
}

// launched is a process in the role of launcher, with all that its cluster holds.
type launched struct {
	cmd       *exec.Cmd
	input     io.Closer
	output    *bufio.Reader
	temp, dir string
	// processes starts with the supervisor, then the cluster.
	processes []process
}

func launch(t *testing.T, temp string) launched {
	l := launched{cmd: play(t, "launcher", programstest.Dir(t)), temp: temp}
	l.cmd.Env = append(l.cmd.Env, "TMPDIR="+l.temp)
	l.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := l.cmd.StdinPipe()
	must(t, err)
	output, err := l.cmd.StdoutPipe()
	must(t, err)
	must(t, l.cmd.Start())
	t.Cleanup(func() { _ = l.cmd.Wait() })
	l.input, l.output = input, bufio.NewReader(output)
	line, _ := l.output.ReadString('\n')
	if l.dir = strings.TrimSpace(line); filepath.Dir(l.dir) != l.temp {
		t.Fatalf("the launcher said: %s%s", line, l.rest(t))
	}
	eventually(t, "the container has started its children", func() bool {
		l.processes = descendants(l.cmd.Process.Pid)
		return len(l.processes) >= 4 && !absent(fmt.Sprintf("/proc/%d/root/tmp/up", l.processes[2].pid))
	})
	return l
}

// rest is what the launcher says until it ends.
func (l launched) rest(t *testing.T) string {
	text, err := io.ReadAll(l.output)
	must(t, err)
	return string(text)
}

func (l launched) expectNothingLeft(t *testing.T) {
	t.Helper()
	expectEnded(t, l.processes)
	if !absent(l.dir) {
		t.Errorf("%s is left", l.dir)
	}
	_ = filepath.WalkDir("/sys/fs/cgroup", func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Base(path) == filepath.Base(l.dir) {
			t.Errorf("%s is left", path)
		}
		return nil
	})
}

func TestNothingIsLeft(t *testing.T) {
	t.Parallel()
	for name, ending := range map[string]struct {
		cause func(*testing.T, launched)
		says  string
	}{
		"after Close":                    {func(t *testing.T, l launched) { must(t, l.input.Close()) }, ""},
		"after the launcher is killed":   {func(t *testing.T, l launched) { kill(t, -l.cmd.Process.Pid) }, ""},
		"after the supervisor is killed": {func(t *testing.T, l launched) { kill(t, l.processes[0].pid) }, "stopped: its supervisor ended (signal: killed)"},
		"after the cluster is killed":    {func(t *testing.T, l launched) { kill(t, l.processes[1].pid) }, "wfconform-cluster: signal: killed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := launch(t, t.TempDir())
			for _, p := range l.processes {
				if p.group == l.cmd.Process.Pid {
					t.Errorf("process %d would get the launcher's Ctrl-C", p.pid)
				}
			}
			ending.cause(t, l)
			if said := l.rest(t); !strings.Contains(said, ending.says) || ending.says == "" && said != "" {
				t.Errorf("the launcher said %q, want %q", said, ending.says)
			}
			l.expectNothingLeft(t)
		})
	}
}

func TestTheNextStartRemovesWhatNobodyCould(t *testing.T) {
	t.Parallel()
	temp := t.TempDir()
	killed := launch(t, temp)
	must(t, syscall.Kill(killed.cmd.Process.Pid, syscall.SIGSTOP))
	eventually(t, "the launcher has stopped", func() bool {
		p, _ := inspect(killed.cmd.Process.Pid)
		return p.state == "T"
	})
	kill(t, killed.processes[0].pid)
	kill(t, killed.cmd.Process.Pid)
	expectEnded(t, killed.processes)
	if absent(killed.dir) {
		t.Fatal("the stage is not set: the folder was removed")
	}

	next := launch(t, temp)
	killed.expectNothingLeft(t)
	third := launch(t, temp)
	if absent(next.dir) {
		t.Error("the folder of a running cluster was removed")
	}
	for _, l := range []launched{next, third} {
		must(t, l.input.Close())
		l.expectNothingLeft(t)
	}
}
