package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/action"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

func TestTheTargetsOptionsArriveAsTheyWereWritten(t *testing.T) {
	g, bin := gomega.NewWithT(t), t.TempDir()
	for _, name := range []string{"wfconform-engine", "wfconform-engine.exe"} {
		g.Expect(os.WriteFile(filepath.Join(bin, name), nil, 0o755)).To(gomega.Succeed())
	}
	reference, err := target.Load("reference", target.Options{Bin: bin})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	parse := func(verb string, options ...scenario.Option) (read action.Options) {
		command, err := reference.Client(verb, "w", options, target.Variables{"namespace": "n"})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		flags := optionFlags(&read)
		flags.SetOutput(io.Discard)
		namespace := flags.StringP("namespace", "n", "", "")
		g.Expect(flags.Parse(command.Args[1:])).To(gomega.Succeed())
		g.Expect(append(flags.Args(), *namespace)).To(gomega.Equal([]string{verb, "w", "n"}))
		return read
	}
	for _, value := range []string{"--", "-n", "--help", "${namespace}", `a,b="c" 'd' $(id)`, "two\nlines"} {
		g.Expect(parse("stop", scenario.Option{Name: "message", Value: value}, scenario.Option{Name: "nodeSelector", Value: value})).
			To(gomega.And(gomega.HaveField("Message", value), gomega.HaveField("NodeSelector", value)))
		g.Expect(parse("retry", scenario.Option{Name: "parameters", Value: "-p=" + value}).Parameters).To(gomega.Equal(map[string]string{"-p": value}))
	}
}
