package exploration_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports/exploration"
)

const source = `apiVersion: wfconform/v1
kind: Scenario
title: It ends
steps: [{stop: {}}]
expect: {phase: Failed}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec: {entrypoint: main}
`

func finding(id string, status exploration.Status) exploration.Finding {
	return exploration.Finding{ID: id, Status: status, Harm: judge.Hang, Got: "<script>alert(1)</script> @all", Evidence: "```\n# out", Source: []byte(source)}
}

func save(t *testing.T, dir string, findings ...exploration.Finding) {
	t.Helper()
	folder, err := exploration.Open(dir)
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	defer folder.Release()
	report := &exploration.Report{SchemaVersion: exploration.SchemaVersion, Engine: "argo v4.1.2"}
	report.Take(findings)
	gomega.NewWithT(t).Expect(folder.Save(report)).To(gomega.Succeed())
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return string(text)
}

func TestAnEnginesTextStaysText(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	save(t, dir, finding("hang-1", exploration.Confirmed))
	g.Expect(read(t, dir, exploration.HTMLFile)).To(gomega.And(gomega.ContainSubstring("&lt;script&gt;"), gomega.Not(gomega.ContainSubstring("<script>"))))
	g.Expect(read(t, dir, "findings/hang-1.md")).To(gomega.And(
		gomega.ContainSubstring(`\<script\>`), gomega.Not(gomega.ContainSubstring("@all")), gomega.ContainSubstring("````text\n```"), gomega.ContainSubstring("stop: {}"), gomega.ContainSubstring("entrypoint: main")))
}

func TestAUsersEditOfAScenarioOutlivesItsFinding(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	save(t, dir, finding("hang-1", exploration.Confirmed), finding("hang-2", exploration.Confirmed))
	edited := strings.Replace(source, "It ends", "My title", 1)
	g.Expect(os.WriteFile(filepath.Join(dir, "findings/hang-1.yaml"), []byte(edited), 0o600)).To(gomega.Succeed())
	g.Expect(os.Remove(filepath.Join(dir, "findings/hang-2.yaml"))).To(gomega.Succeed())

	save(t, dir, finding("hang-1", exploration.Gone))
	g.Expect(read(t, dir, "others/hang-1.yaml")).To(gomega.Equal(edited))
	g.Expect(filepath.Join(dir, "findings/hang-1.yaml")).NotTo(gomega.BeAnExistingFile())
	folder, err := exploration.Open(dir)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer folder.Release()
	g.Expect(folder.Earlier).To(gomega.ConsistOf(gomega.HaveField("Source", []byte(edited))))
	g.Expect(exploration.Open(dir)).Error().To(gomega.MatchError(gomega.ContainSubstring("another wfconform")))
}

func TestAFolderWithFilesOfOthersIsRefused(t *testing.T) {
	for _, each := range [][3]string{
		{exploration.HTMLFile, "mine", "will not replace"},
		{exploration.JSONFile, `{"schemaVersion": 1, "mine": true}`, "is not a report of an exploration"},
		{exploration.JSONFile, `{"schemaVersion": 2}`, "has schemaVersion 2"},
		{exploration.JSONFile, `{"schemaVersion": 1, "engine": "e", "findings": [{"id": "x", "scenario": "../x.yaml"}]}`, "is not the path"},
	} {
		g, dir := gomega.NewWithT(t), t.TempDir()
		g.Expect(os.WriteFile(filepath.Join(dir, each[0]), []byte(each[1]), 0o600)).To(gomega.Succeed())
		g.Expect(exploration.Open(dir)).Error().To(gomega.MatchError(gomega.ContainSubstring(each[2])))
		g.Expect(read(t, dir, each[0])).To(gomega.Equal(each[1]))
	}
}

func TestOnlyAWholeRunCanSayThatThereIsNothing(t *testing.T) {
	judged := exploration.Counts{Workflows: 10, Drawn: 10}
	g := gomega.NewWithT(t)
	g.Expect((&exploration.Report{Counts: judged}).NoAnswer()).To(gomega.BeEmpty())
	g.Expect((&exploration.Report{Counts: judged, Aborted: "interrupted"}).NoAnswer()).To(gomega.ContainSubstring("interrupted"))
	g.Expect((&exploration.Report{}).NoAnswer()).To(gomega.ContainSubstring("no workflow"))
	g.Expect((&exploration.Report{Counts: exploration.Counts{Workflows: 10, Drawn: 10, Open: 1}}).NoAnswer()).To(gomega.ContainSubstring("not settled"))
	g.Expect((&exploration.Report{Counts: exploration.Counts{Workflows: 10, Drawn: 10, Inconclusive: 11}}).NoAnswer()).To(gomega.ContainSubstring("inconclusive"))
	g.Expect((&exploration.Report{Counts: exploration.Counts{New: 1}, Aborted: "interrupted"}).NoAnswer()).To(gomega.BeEmpty())
}
