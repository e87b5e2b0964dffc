package deploy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/internal/deploy"
)

func logOf(text string) *deploy.Log {
	log := &deploy.Log{}
	_, _ = fmt.Fprint(log, text)
	return log
}

func TestTail(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(logOf("").Tail()).To(gomega.BeEmpty())
	g.Expect(logOf("first\n" + strings.Repeat("line\n", 14) + "last\n").Tail()).To(gomega.Equal(strings.Repeat("line\n", 14) + "last"))
	g.Expect(logOf("first\npanic: nil map\n" + strings.Repeat("frame\n", 99)).Tail()).To(gomega.HavePrefix("panic: nil map\nframe"))
	g.Expect(logOf("x" + strings.Repeat("é", 999)).Tail()).To(gomega.Equal("x" + strings.Repeat("é", 199) + "..."))
}

func TestMentioning(t *testing.T) {
	gomega.NewWithT(t).Expect(logOf("a-bcd made\nother\na-bcd ended").Mentioning("bcd")).To(gomega.BeEquivalentTo("a-bcd made\na-bcd ended"))
}
