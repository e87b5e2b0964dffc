//go:build unix

package check_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/internal/check"
)

func TestAPipeInAFolderIsNotOpened(t *testing.T) {
	g, folder := gomega.NewWithT(t), t.TempDir()
	g.Expect(syscall.Mkfifo(filepath.Join(folder, "pipe.yaml"), 0o600)).To(gomega.Succeed())
	g.Expect(os.WriteFile(filepath.Join(folder, "mine.yaml"), []byte(head), 0o600)).To(gomega.Succeed())
	g.Expect(check.Read([]string{folder}, nil)).To(gomega.HaveField("Subjects", gomega.HaveLen(1)))
}
