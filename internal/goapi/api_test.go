package goapi

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onsi/gomega"
)

const promisedFile = "testdata/api.txt"

var promise = flag.Bool("promise", false, "add what is newly exported to "+promisedFile)

func missingFrom(list, wanted []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), func(line string) bool { return slices.Contains(list, line) })
}

func TestTheExportedAPIIsTheOnePromised(t *testing.T) {
	g := gomega.NewWithT(t)
	now, err := exported(os.DirFS("../.."))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	text, err := os.ReadFile(promisedFile)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	promised := strings.FieldsFunc(string(text), func(char rune) bool { return char == '\r' || char == '\n' })

	g.Expect(missingFrom(now, promised)).To(gomega.BeEmpty(), "programs may use these, so they must stay as they are")
	if *promise {
		g.Expect(os.WriteFile(promisedFile, []byte(strings.Join(now, "\n")+"\n"), 0o644)).To(gomega.Succeed())
		return
	}
	g.Expect(missingFrom(promised, now)).To(gomega.BeEmpty(), "make these private, or keep them for good: go test ./internal/goapi -promise")
}

func TestOnlyWhatAnotherModuleCanNameIsListed(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	gomega.NewWithT(t).Expect(exported(fstest.MapFS{
		"a/a.go": file(`package a
			const Big, small Size = 2, 1
			type Box struct { io.Reader; Width, depth int }
			type Opener interface { Open() error }
			type lid struct { Shut bool }
			func (lid) Lift() {}
			func (b *Box) Fill(with, from string) (n int) { return 0 }
			func empty() {}`),
		"a/a_test.go":       file("package a; func TestA() {}"),
		"a/internal/b/b.go": file("package b; func B() {}"),
		"cmd/c/main.go":     file("package main; func C() {}"),
	})).To(gomega.Equal([]string{
		"a: const Big Size", "a: func (*Box) Fill(string, string) (int)",
		"a: type Box struct", "a: type Box struct, Width int", "a: type Box struct, embedded io.Reader", "a: type Opener interface{Open() error}",
	}))
}
