package suites_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
	"github.com/wfconform/wfconform/reports"
)

const ourModule = "github.com/wfconform/wfconform"

// misuse is added to the example, for the calls that must fail.
const misuse = `package example

import (
	"testing"

	"github.com/wfconform/wfconform/suites"
)

func TestBadFlag(t *testing.T) { suites.Run(t, suites.Options{Flags: []string{"--nope"}}) }
func TestNoFlag(t *testing.T)  { suites.Run(t, suites.Options{Flags: []string{"smoke"}}) }
func TestOnce(t *testing.T)    { suites.Run(t, suites.Options{Flags: []string{"--cluster=simulated"}}) }
func TestTwice(t *testing.T)   { TestOnce(t) }
`

// ownSpecs is added to the example too. Its second spec expects what no engine does.
const ownSpecs = `package example

import (
	"testing"

	. "github.com/onsi/gomega"

	. "github.com/wfconform/wfconform/harness/spec"
	"github.com/wfconform/wfconform/suites"
)

const greeter = "{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: main, templates: [" +
	"{name: main, container: {image: busybox, command: [echo, hello]}}]}}"

func TestOwnSpecs(t *testing.T) {
	given := func(string) Given { return Given{Manifests: greeter, Uses: []string{"logs"}} }
	suites.Run(t, suites.Options{
		Flags: []string{"--cluster=embedded", "--target=target.yaml", "--out=own", "--focus=^acme/"},
		Specs: Describe("acme", DescribeTable("says", "A step's output is logged", given, func(p *Play, word string) {
			p.Submit()
			p.AwaitEnd()
			p.Expect(p.Logs("$wf")).To(ContainSubstring(word))
		}, Entry("hello", "hello"), Entry("goodbye", "goodbye"))),
	})
}
`

// module is the example, as a module of a vendor's.
type module struct {
	gomega.Gomega
	dir string
	env []string
}

func newModule(t *testing.T) module {
	m := module{Gomega: gomega.NewWithT(t), dir: t.TempDir()}
	root, err := filepath.Abs("..")
	m.Expect(err).NotTo(gomega.HaveOccurred())
	// The programs are found as a vendor's would be, by PATH.
	m.env = append(os.Environ(), "GOWORK=off", "CGO_ENABLED=0", programs.DirVariable+"=", "PATH="+programstest.Dir(t)+":"+os.Getenv("PATH"))
	m.Expect(os.CopyFS(m.dir, os.DirFS("testdata/example"))).To(gomega.Succeed())
	sums, err := os.ReadFile(filepath.Join(root, "go.sum"))
	m.Expect(err).NotTo(gomega.HaveOccurred())
	m.write("go.sum", string(sums))
	m.write("go.mod", fmt.Sprintf("module example.test/acme\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", ourModule, root))
	m.write("misuse_test.go", misuse)
	m.write("own_test.go", ownSpecs)
	return m
}

func (m module) write(name, text string) {
	m.Expect(os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o600)).To(gomega.Succeed())
}

func (m module) run(status int, program string, args ...string) string {
	command := exec.Command(program, args...)
	command.Dir, command.Env = m.dir, m.env
	output, err := command.CombinedOutput()
	m.Expect(command.ProcessState.ExitCode()).To(gomega.Equal(status), "%s %v: %v\n%s", program, args, err, output)
	return string(output)
}

func TestFromAnotherModule(t *testing.T) {
	m := newModule(t)
	m.run(0, "go", "mod", "tidy")
	packages := strings.Fields(m.run(0, "go", "list", "-deps", "-test"))
	m.Expect(packages).To(gomega.ContainElement(ourModule + "/suites"))
	for _, heavy := range []string{"k8s.io/kubernetes", "go.etcd.io", ourModule + "/engine"} {
		m.Expect(packages).NotTo(gomega.ContainElement(gomega.HavePrefix(heavy)))
	}
	m.run(0, "go", "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", "acme.test")

	m.Expect(m.run(1, "./acme.test", "-test.run=Flag|Once|Twice")).To(gomega.MatchRegexp(
		`(?s)unknown flag: --nope.*"smoke" is not a flag.*only the wfconform program holds it.*once in a process`))

	said := m.run(0, "./acme.test", "-test.run=Conformance", "-test.artifacts", "-test.outputdir="+t.TempDir())
	file := regexp.MustCompile(`(?m)^Report: (.+)$`).FindStringSubmatch(said)
	m.Expect(file).NotTo(gomega.BeNil(), said)
	report := readReport(t, filepath.Dir(file[1]))
	m.Expect(report.Scenarios).To(gomega.ConsistOf(gomega.HaveField("ID", "acme/exit-code"), gomega.HaveField("ID", "retry/steps-exhaust-limit")))
	m.Expect(report.Conformance).To(gomega.Equal(reports.Partial))

	m.checkOwnSpecs(t)

	const own = "fixtures/acme/exit-code.yaml"
	text, err := os.ReadFile(filepath.Join(m.dir, own))
	m.Expect(err).NotTo(gomega.HaveOccurred())
	m.write(own, strings.Replace(string(text), "exit=42", "exit=7", 1))
	m.Expect(m.run(1, "./acme.test", "-test.run=Conformance", "-ginkgo.focus= acme/exit-code$")).To(gomega.And(
		gomega.ContainSubstring("0 passed, 1 failed"),
		gomega.ContainSubstring(`go test example.test/acme -count=1 -run '^TestConformance$' -ginkgo.focus ' acme/exit-code$'`),
	))
}

func (m module) checkOwnSpecs(t *testing.T) {
	m.Expect(m.run(1, "./acme.test", "-test.run=OwnSpecs")).To(gomega.And(
		gomega.ContainSubstring("[assert] own_test.go:22: Expected"),
		gomega.ContainSubstring(`-run '^TestOwnSpecs$' -ginkgo.focus ' acme/says/goodbye$'`),
	))
	entry := func(id string, outcome judge.Outcome) gomega.OmegaMatcher {
		return gomega.And(gomega.HaveField("ID", id), gomega.HaveField("Outcome", outcome), gomega.HaveField("Added", true))
	}
	m.Expect(readReport(t, filepath.Join(m.dir, "own")).Scenarios).To(gomega.ConsistOf(
		entry("acme/says/hello", judge.Passed), entry("acme/says/goodbye", judge.Failed),
	))
	// The program has neither the spec nor its code.
	m.Expect(m.run(1, filepath.Join(programstest.Dir(t), "wfconform"), "judge", "own")).To(gomega.ContainSubstring("1 passed, 1 failed"))
}
