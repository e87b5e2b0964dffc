package formats_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/internal/cli"
)

// asProgram makes the test binary act as wfconform.
const asProgram = "FORMATS_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main())
	}
	m.Run()
}

// wfconform returns all that the program printed. An exit status above 1, which means no answer, is an error too.
func wfconform(args ...string) (string, error) {
	command := exec.Command(os.Args[0], args...)
	command.Env = append(os.Environ(), asProgram+"=1")
	output, err := command.CombinedOutput()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && exit.ExitCode() == 1 {
		err = nil
	} else if err != nil {
		err = errors.Join(err, errors.New(string(output)))
	}
	return string(output), err
}

func sample(name string) string { return filepath.Join("testdata", "v1", filepath.FromSlash(name)) }

func textOf(file string) string {
	return strings.ReplaceAll(string(must(os.ReadFile(file))), "\r\n", "\n")
}

func put(t *testing.T, dir, name, text string) string {
	g, file := gomega.NewWithT(t), filepath.Join(dir, filepath.FromSlash(name))
	g.Expect(os.MkdirAll(filepath.Dir(file), 0o755)).To(gomega.Succeed())
	g.Expect(os.WriteFile(file, []byte(text), 0o644)).To(gomega.Succeed())
	return file
}
