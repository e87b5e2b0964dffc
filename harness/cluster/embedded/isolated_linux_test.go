package embedded_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
)

func newServer(t *testing.T) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "reached") }))
	t.Cleanup(server.Close)
	return server
}

func isolated(t *testing.T, serverURL string, command ...string) *exec.Cmd {
	cmd, err := embedded.Isolated(options(t).Sandbox, serverURL, command)
	must(t, err)
	return cmd
}

// playClient lists the interfaces, gets two URLs, and listens on the port of the second.
func playClient(args []string) error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 {
			fmt.Println(i.Name)
		}
	}
	for _, address := range args {
		response, err := http.Get(address)
		if err != nil {
			fmt.Println("unreachable")
			continue
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		fmt.Println(string(body))
	}
	taken, err := url.Parse(args[1])
	if err == nil {
		_, err = net.Listen("tcp", taken.Host)
	}
	return err
}

func TestIsolatedCommandReachesOnlyTheCluster(t *testing.T) {
	cluster, other := newServer(t), newServer(t)
	for _, address := range []string{cluster.URL, strings.Replace(cluster.URL, "127.0.0.1", "localhost", 1)} {
		cmd := isolated(t, address, self(t), address, other.URL)
		cmd.Env = []string{roleVariable + "=client"}
		if output, err := cmd.CombinedOutput(); err != nil || string(output) != "lo\nreached\nunreachable\n" {
			t.Errorf("with %s: got %v: %s", address, err, output)
		}
	}
}

func TestIsolatedCommandKeepsItsStreamsSignalsAndStatus(t *testing.T) {
	cmd := isolated(t, newServer(t).URL, "sh", "-c", `trap 'echo stopping >&2; exit 7' TERM; id -u; sleep 600 & wait`)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	user, _ := bufio.NewReader(stdout).ReadString('\n')
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	expectError(t, cmd.Wait(), "exit status 7")
	if user != fmt.Sprintln(os.Getuid()) || stderr.String() != "stopping\n" {
		t.Errorf("standard output %q, standard error %q", user, &stderr)
	}
}

func TestIsolatedRefusals(t *testing.T) {
	sandbox := options(t).Sandbox
	_, err := embedded.Isolated(sandbox, "https://cluster.example.test:6443", []string{"true"})
	expectError(t, err, "only a cluster on loopback")
	_, err = embedded.Isolated(sandbox, newServer(t).URL, nil)
	expectError(t, err, "no command")
	if output, err := isolated(t, newServer(t).URL, "/absent/engine").CombinedOutput(); err == nil || !bytes.Contains(output, []byte("/absent/engine")) {
		t.Errorf("got %v: %s", err, output)
	}
}

func playIsolator(args []string) error {
	cmd, err := embedded.Isolated(args[0], args[1], []string{"sh", "-c", "setsid sleep 600 & echo up; wait"})
	if err != nil {
		return err
	}
	cmd.Stdout = os.Stdout
	return cmd.Run()
}

func TestIsolatedCommandDiesWithWhatStartedIt(t *testing.T) {
	for _, victim := range []string{"launcher", "sandbox"} {
		launcher := play(t, "isolator", options(t).Sandbox, newServer(t).URL)
		stdout, err := launcher.StdoutPipe()
		must(t, err)
		must(t, launcher.Start())
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		processes := descendants(launcher.Process.Pid)
		if line != "up\n" || len(processes) != 4 {
			t.Fatalf("the command said %q, with processes %v", line, processes)
		}
		kill(t, map[string]int{"launcher": launcher.Process.Pid, "sandbox": processes[0].pid}[victim])
		expectEnded(t, processes)
		_ = launcher.Wait()
	}
}
