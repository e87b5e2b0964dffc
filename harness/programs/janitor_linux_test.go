package programs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/programs"
)

const litterVariable = "CHILD_TEST_LITTER"

// TestJanitorOutlivesAKilledProcess starts itself again, as the process to kill.
func TestJanitorOutlivesAKilledProcess(t *testing.T) {
	if litter := os.Getenv(litterVariable); litter != "" {
		defer func(remove func() error) { _ = remove() }(programs.Janitor(litter))
		fmt.Println("up")
		time.Sleep(time.Hour)
	}
	g, litter := gomega.NewWithT(t), filepath.Join(t.TempDir(), "a $b")
	g.Expect(os.MkdirAll(filepath.Join(litter, "inner"), 0o700)).To(gomega.Succeed())
	owner := exec.Command(os.Args[0], "-test.run="+t.Name())
	owner.Env = []string{litterVariable + "=" + litter, "PATH="}
	start(g, owner)
	g.Expect(litter).To(gomega.BeADirectory())
	programs.Kill(owner)
	g.Eventually(os.ReadDir, time.Minute).WithArguments(filepath.Dir(litter)).Should(gomega.BeEmpty())
}

func TestJanitorRemovesOnRequest(t *testing.T) {
	g, litter := gomega.NewWithT(t), t.TempDir()
	remove := programs.Janitor(litter)
	g.Expect(remove()).To(gomega.Succeed())
	g.Expect(remove()).To(gomega.Succeed())
	g.Expect(litter).NotTo(gomega.BeAnExistingFile())
}
