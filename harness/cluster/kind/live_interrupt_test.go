//go:build unix

package kind_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/cluster/kind"
)

const victimVariable = "WFCONFORM_TEST_BE_INTERRUPTED"

func TestMain(m *testing.M) {
	if os.Getenv(victimVariable) != "" {
		os.Exit(startUntilInterrupted())
	}
	os.Exit(m.Run())
}

// startUntilInterrupted is a program that creates a cluster, and succeeds only if SIGINT stops that.
func startUntilInterrupted() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	c, err := kind.Start(ctx, kind.Options{NodeImage: os.Getenv(nodeImageVariable), Nodes: 2, Log: os.Stdout})
	if err == nil {
		err = errors.Join(errors.New("the cluster started"), c.Close(ctx))
	}
	fmt.Println(err)
	if !errors.Is(err, context.Canceled) {
		return 1
	}
	return 0
}

func TestLiveInterruptLeavesNothing(t *testing.T) {
	for _, moment := range []struct {
		after string
		delay time.Duration
	}{
		{"Creating cluster", 0},
		{"Preparing nodes", 300 * time.Millisecond},
		{"Preparing nodes", time.Second},
		{"Preparing nodes", 2 * time.Second},
		{"Writing configuration", 0},
		{"Starting control-plane", 3 * time.Second},
		{"✓ Joining worker nodes", 0},
	} {
		// A terminal signals the whole process group; "kill" signals only the program.
		for sender, sign := range map[string]int{"terminal": -1, "kill": 1} {
			t.Run(fmt.Sprintf("%s %s after %s", sender, moment.delay, moment.after), func(t *testing.T) {
				newLive(t).interrupt(moment.after, moment.delay, sign)
			})
		}
	}
}

// interrupt sends SIGINT to a program that starts a cluster, some time after it prints a line.
func (l live) interrupt(after string, delay time.Duration, sign int) {
	victim := exec.Command(os.Args[0])
	victim.Env = append(os.Environ(), victimVariable+"=1")
	victim.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stdout, err := victim.StdoutPipe()
	l.Expect(err).NotTo(gomega.HaveOccurred())
	l.Expect(victim.Start()).To(gomega.Succeed())
	progress := io.TeeReader(stdout, l.t.Output())
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if strings.Contains(lines.Text(), after) {
			break
		}
	}
	time.Sleep(delay)
	l.Expect(syscall.Kill(sign*victim.Process.Pid, syscall.SIGINT)).To(gomega.Succeed())
	sent := time.Now()
	_, err = io.Copy(io.Discard, progress)
	l.Expect(errors.Join(err, victim.Wait())).To(gomega.Succeed())
	l.t.Logf("ended %s after the signal", time.Since(sent))

	// A container that the engine was still creating would turn up late.
	ended := l.inventory()
	l.Consistently(l.inventory, 5*time.Second, time.Second).Should(gomega.ConsistOf(ended))
}
