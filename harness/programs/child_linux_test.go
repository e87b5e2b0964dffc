package programs_test

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/programs"
)

const parentVariable = "CHILD_TEST_PARENT"

// TestMain can act as a parent, whose child holds its standard output open.
func TestMain(m *testing.M) {
	if os.Getenv(parentVariable) != "" {
		command := exec.Command("sh", "-c", "echo up; exec sleep 600")
		command.Stdout = os.Stdout
		_ = programs.Run(command)
		return
	}
	os.Exit(m.Run())
}

// start returns once the command has printed a line. The channel is closed when no process holds its output.
func start(g gomega.Gomega, command *exec.Cmd) <-chan struct{} {
	reader, writer, err := os.Pipe()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	command.Stdout = writer
	g.Expect(programs.Start(command)).Error().NotTo(gomega.HaveOccurred())
	g.Expect(writer.Close()).To(gomega.Succeed())
	g.Expect(bufio.NewReader(reader).ReadString('\n')).To(gomega.Equal("up\n"))
	released := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, reader)
		_ = reader.Close()
		close(released)
	}()
	return released
}

func TestChildEndsWithItsKilledParent(t *testing.T) {
	g, parent := gomega.NewWithT(t), exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), parentVariable+"=1")
	released := start(g, parent)
	g.Expect(parent.Process.Kill()).To(gomega.Succeed())
	g.Eventually(released, time.Minute).Should(gomega.BeClosed())
}

func TestChildHasAGroupOfItsOwnWhichKillEnds(t *testing.T) {
	g, command := gomega.NewWithT(t), exec.Command("sh", "-c", "sleep 600 & echo up; wait")
	released := start(g, command)
	group, _ := syscall.Getpgid(command.Process.Pid)
	programs.Kill(command)
	g.Expect(group).To(gomega.Equal(command.Process.Pid))
	g.Eventually(released, time.Minute).Should(gomega.BeClosed())
}

func TestTheEndOfAContextEndsTheWholeGroup(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	g := gomega.NewWithT(t)
	released := start(g, exec.CommandContext(ctx, "sh", "-c", "sleep 30 & echo up; wait"))
	cancel()
	g.Eventually(released, 15*time.Second).Should(gomega.BeClosed())
}

func TestRunReportsFailure(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(programs.Run(exec.Command("sh", "-c", "exit 3"))).To(gomega.MatchError("exit status 3"))
	g.Expect(programs.Run(exec.Command("./absent"))).To(gomega.MatchError(os.ErrNotExist))
}
