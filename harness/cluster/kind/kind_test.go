//go:build unix

package kind_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/cluster/kind"
)

// fakeEngine is the state of testdata/docker.
type fakeEngine struct {
	*gomega.WithT
	state, temp string
}

// newFakeEngine puts testdata/docker first on the PATH, with one cluster that is someone else's.
func newFakeEngine(t *testing.T, behaviours ...string) fakeEngine {
	t.Helper()
	e := fakeEngine{WithT: gomega.NewWithT(t), state: t.TempDir(), temp: t.TempDir()}
	testdata, err := filepath.Abs("testdata/docker")
	e.Expect(err).NotTo(gomega.HaveOccurred())
	bin := t.TempDir()
	for _, client := range []string{"docker", "podman"} { // No real engine may stand in.
		e.Expect(os.Symlink(testdata, filepath.Join(bin, client))).To(gomega.Succeed())
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("FAKE_ENGINE", e.state)
	t.Setenv("TMPDIR", e.temp)
	e.Expect(os.Mkdir(filepath.Join(e.state, "containers"), 0o700)).To(gomega.Succeed())
	for _, file := range append(behaviours, "containers/theirs-control-plane") {
		e.Expect(os.WriteFile(filepath.Join(e.state, file), []byte("theirs\n"), 0o600)).To(gomega.Succeed())
	}
	return e
}

// expectOnly checks which containers exist or are on their way, and that no temporary file is left.
func (e fakeEngine) expectOnly(containers ...string) {
	entries, err := os.ReadDir(filepath.Join(e.state, "containers"))
	e.Expect(err).NotTo(gomega.HaveOccurred())
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	e.Expect(names).To(gomega.ConsistOf(containers))
	e.Expect(filepath.Glob(filepath.Join(e.state, "reserved-*"))).To(gomega.BeEmpty())
	e.Expect(os.ReadDir(e.temp)).To(gomega.BeEmpty())
}

func TestCheckWithoutAClient(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	gomega.NewWithT(t).Expect(kind.Check(t.Context())).To(gomega.MatchError(gomega.ContainSubstring("neither docker nor podman is on the PATH: install one")))
}

func TestCheckWithoutADaemon(t *testing.T) {
	newFakeEngine(t, "down").Expect(kind.Check(t.Context())).To(gomega.MatchError(gomega.MatchRegexp("none answers: start it.*Cannot connect to the Docker daemon")))
}

func TestCheckWithAnEngine(t *testing.T) {
	newFakeEngine(t).Expect(kind.Check(t.Context())).To(gomega.Succeed())
}

func TestCancellingRemovesABootingCluster(t *testing.T) {
	e := newFakeEngine(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		_, err := kind.Start(ctx, kind.Options{Keep: true})
		result <- err
	}()
	e.Eventually(filepath.Join(e.state, "booting"), time.Minute).Should(gomega.BeAnExistingFile())
	cancel()
	e.Eventually(result, time.Minute).Should(gomega.Receive(gomega.MatchError(context.Canceled)))
	e.expectOnly("theirs-control-plane")
}

func TestAKilledProgramLeavesNoCluster(t *testing.T) {
	e := newFakeEngine(t)
	victim := exec.Command(os.Args[0])
	victim.Env = append(os.Environ(), victimVariable+"=1")
	e.Expect(victim.Start()).To(gomega.Succeed())
	e.Eventually(filepath.Glob, time.Minute).WithArguments(filepath.Join(e.state, "containers", "wfconform-*")).Should(gomega.HaveLen(2))
	e.Expect(victim.Process.Kill()).To(gomega.Succeed())
	e.Expect(victim.Wait()).NotTo(gomega.Succeed())
	e.Eventually(os.ReadDir, time.Minute).WithArguments(filepath.Join(e.state, "containers")).Should(gomega.HaveLen(1))
	e.Eventually(os.ReadDir, time.Minute).WithArguments(e.temp).Should(gomega.BeEmpty())
	e.expectOnly("theirs-control-plane")
}

func TestAContainerThatOutlivesItsClientIsRemoved(t *testing.T) {
	e := newFakeEngine(t, "client-killed")
	_, err := kind.Start(t.Context(), kind.Options{})
	e.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("exit status 130")))
	e.expectOnly("theirs-control-plane")
}

func TestATakenNameIsLeftAlone(t *testing.T) {
	e := newFakeEngine(t)
	_, err := kind.Start(t.Context(), kind.Named("theirs"))
	e.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("exists already")))
	e.expectOnly("theirs-control-plane")
}

func TestANameTakenAtTheLastMomentIsLeftAlone(t *testing.T) {
	e := newFakeEngine(t, "rival")
	_, err := kind.Start(t.Context(), kind.Named("contested"))
	e.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("exists already")))
	e.expectOnly("theirs-control-plane", "contested-control-plane")
}

func TestReusingAnUnknownClusterListsTheKnown(t *testing.T) {
	e := newFakeEngine(t)
	_, err := kind.Start(t.Context(), kind.Options{Reuse: "thiers"})
	e.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("no such cluster to reuse (known: theirs)")))
	e.expectOnly("theirs-control-plane")
}

func TestABrokenReusedClusterIsLeftAlone(t *testing.T) {
	e := newFakeEngine(t)
	_, err := kind.Start(t.Context(), kind.Options{Reuse: "theirs"})
	e.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("start kind cluster theirs")))
	e.expectOnly("theirs-control-plane")
}
