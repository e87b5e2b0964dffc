package site_test

import (
	"html"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
	"github.com/wfconform/wfconform/reports/site"
)

const workflow = `---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
spec:
  entrypoint: main
  templates: [{name: main, container: {image: busybox, command: [sh, -c, 'exit 0']}}]
`

const scenarioHead = "apiVersion: wfconform/v1\nkind: Scenario\ntitle: It works\nexpect: {phase: Succeeded}\n"

const acme = `apiVersion: wfconform/v1
kind: Target
name: acme
actions:
  retry: {command: ["${engineDir}/acmectl", again, "--ref=${namespace}/${workflow}"], options: {parameters: [--set, "${value}"]}}
knownFailures:
  - {scenario: fixed, versions: ">=1.0 <1.2.5 || >=2.0 <2.0.3", breaks: [phase], reason: It was wrong., issue: "acme/flow#7"}
  - {scenario: race, versions: ">=1.0", breaks: [phase], reason: A race.}
  - {scenario: refuted, versions: ">=1.0 <1.5", breaks: [phase], reason: It was thought mended.}
  - {scenario: unrun, versions: ">=1.0 <3", breaks: [phase], reason: Nobody looked.}
  - {scenario: later, versions: ">=2.0", breaks: [phase], reason: It came later.}
  - {scenario: between, versions: ">=1.5 <1.6", breaks: [phase], reason: It came and went.}
`

// publisher has a folder of published reports, and the built-in scenarios that they ran.
type publisher struct {
	*gomega.WithT
	t     *testing.T
	dir   string
	suite []*scenario.Scenario
}

func newPublisher(t *testing.T) *publisher {
	p := &publisher{WithT: gomega.NewWithT(t), t: t, dir: t.TempDir()}
	for id := range strings.FieldsSeq("fixed race refuted unrun later between") {
		p.know(id, scenarioHead+workflow)
	}
	return p
}

func (p *publisher) know(id, text string) {
	s, err := scenario.Parse(id, id, []byte(text))
	p.Expect(err).NotTo(gomega.HaveOccurred())
	p.suite = append(slices.DeleteFunc(p.suite, func(other *scenario.Scenario) bool { return other.ID == id }), s)
}

// publish adds a run of a version with a target's text, and builds the site.
func (p *publisher) publish(version, target, outcomes string, changes ...func(*reports.Report)) []string {
	r := reportstest.SmallRun(outcomes, append([]func(*reports.Report){func(r *reports.Report) {
		r.Engine.Version, r.Target.Files, r.Command = version, []string{"acme.yaml"}, "wfconform run --target target/acme.yaml"
		for i := range r.Scenarios {
			r.Scenarios[i].Added, r.Scenarios[i].Digest = false, format.Digest([]byte(scenarioHead+workflow))
		}
	}}, changes...)...)
	run := p.t.TempDir()
	p.Expect(r.Write(run, reports.Evidence{reports.SavedTargetFile("acme.yaml"): []byte(target)})).To(gomega.Succeed())
	saved, err := reports.Open(run)
	p.Expect(err).NotTo(gomega.HaveOccurred())
	p.Expect(archive.Publish(saved, p.dir, true)).Error().NotTo(gomega.HaveOccurred())
	return p.build()
}

func (p *publisher) build() []string {
	leftOut, err := site.Build(p.dir, p.suite)
	p.Expect(err).NotTo(gomega.HaveOccurred())
	return leftOut
}

var (
	unseen = regexp.MustCompile(`(?s)<(style|script|svg)\b.*?</(style|script|svg)>|</?(span|code|b|a)\b[^>]*>`)
	tag    = regexp.MustCompile(`<[^>]*>`)
	link   = regexp.MustCompile(`<a [^>]*href="([^"]*)"`)
	row    = regexp.MustCompile(`(?s)<tr class="defect".*?<code>([a-z]+)</code>.*?</th>(.*?)</tr>`)
)

func plain(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(unseen.ReplaceAllString(markup, ""), " "))), " ")
}

func (p *publisher) text(page string) string { return plain(reportstest.ContentOf(p, p.dir, page)) }

// rows has the text of the cells of each defect in a page's table.
func (p *publisher) rows(page string) map[string]string {
	rows := map[string]string{}
	for _, found := range row.FindAllStringSubmatch(reportstest.ContentOf(p, p.dir, page), -1) {
		rows[found[1]] = plain(found[2])
	}
	return rows
}

func TestWhatIsMeasuredIsToldFromWhatIsStated(t *testing.T) {
	p := newPublisher(t)
	p.publish("v10.1.0", acme, "fixed=passed race=passed refuted=failed unrun=skipped later=known between=passed")
	p.Expect(p.publish("v1.2.0", acme, "fixed=known race=known refuted=known unrun=inconclusive later=passed")).To(gomega.BeEmpty())
	p.Expect(p.rows("acme/index.html")).To(gomega.Equal(map[string]string{
		"fixed":   "Fails Passes Stated: v1.2.5, v2.0.3 Measured: v10.1.0",
		"race":    "Fails Lucky pass No fix known",
		"refuted": "Fails Fails No fix known",
		"unrun":   "Stated Not run Stated: v3.0.0",
		"later":   "Passes Fails No fix known",
		"between": "Not run Passes Stated: v1.6.0 Measured: v10.1.0",
	}))
	p.Expect(p.rows("acme/v10.1.0/defects.html")).To(gomega.Equal(map[string]string{
		"race": "Lucky pass No fix known", "refuted": "Fails No fix known", "later": "Fails No fix known",
	}))
	p.Expect(p.text("acme/v1.2.0/defects.html")).To(gomega.And(
		gomega.ContainSubstring("3 defects measured in 4 scenarios, and 1 more stated."),
		gomega.ContainSubstring("v10.1.0 fixes 1, is stated to fix 1 more, and adds 1 New It came later. Fixed, as measured It was wrong. Fixed, as stated Nobody looked.")))
	p.Expect(p.text("acme/defects/fixed.html")).To(gomega.MatchRegexp(
		`It was wrong.*Harm: Wrong outcome.*acme/flow#7.*Stated: from v1.0.0, and before v1.2.5; from v2.0.0, and before v2.0.3\..*wfconform run --target target/acme.yaml --focus '\^fixed\$'`))
	p.Expect(p.text("acme/defects/unrun.html")).To(gomega.ContainSubstring("Harm: Not rated"))
}

func TestADerivedEngineHasOnlyTheDefectsOfItsOwnReleases(t *testing.T) {
	p := newPublisher(t)
	p.publish("2026.1", acme+"basedOn: v1.2.0\n", "fixed=known", func(r *reports.Report) { r.Engine.BasedOn = "v1.2.0" })
	p.Expect(p.rows("acme/index.html")).To(gomega.And(
		gomega.HaveLen(4), gomega.HaveKeyWithValue("fixed", "Fails Stated: v1.2.5, v2.0.3 of its base"), gomega.Not(gomega.HaveKey("later"))))
}

func TestARecipeHasTheFilesAndTheCommandsOfItsSteps(t *testing.T) {
	p := newPublisher(t)
	p.know("fixed", scenarioHead+`steps:
  - finish: {node: $wf, exit: 1}
  - await: {phase: Failed, as: failed}
  - submit: {workflow: second}
  - retry: {parameters: {who: "it's $me"}}
  - patch: {kind: ConfigMap, name: notes, merge: {data: {a: b}}}
  - terminate: {workflow: second}
`+strings.Replace(workflow, "'exit 0'", "'until [ -s /tmp/finish ]; do sleep 1; done; echo notes-{{play.token}}'", 1)+
		"---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: notes}}\n"+strings.Replace(workflow, "spec:", "metadata: {name: second}\nspec:", 1))
	p.publish("v1.2.0", acme, "fixed=known")
	text := p.text("acme/defects/fixed.html")
	for _, wanted := range []string{
		`kubectl create -n "$NAMESPACE" -f fixed.yaml`,
		`kubectl exec -n "$NAMESPACE" "$POD" -c main -- sh -c 'echo 1 > /tmp/finish'`,
		`Call this failed. kubectl wait -n "$NAMESPACE" workflow/fixed '--for=jsonpath={.status.phase}=Failed'`,
		`kubectl create -n "$NAMESPACE" -f fixed.second.yaml`,
		`acmectl again --ref="$NAMESPACE"/fixed --set "who=it's \$me"`,
		`kubectl patch -n "$NAMESPACE" configmap/notes --type=merge -p '{"data":{"a":"b"}}'`,
		"Terminate $second. Give it time",
	} {
		_, rest, found := strings.Cut(text, wanted)
		p.Expect(found).To(gomega.BeTrue(), "%s is not in the rest of the page: %s", wanted, text)
		text = rest
	}
	p.Expect(p.text("acme/defects/fixed.html")).To(gomega.ContainSubstring("The scenario has changed since."))
	p.Expect(reportstest.ContentOf(p, p.dir, "acme/defects/fixed.yaml")).To(gomega.MatchRegexp(`(?s)kind: ConfigMap.*\n---\n.*kind: Workflow\nmetadata: {name: fixed}.*echo notes'`))
	p.Expect(reportstest.ContentOf(p, p.dir, "acme/defects/fixed.second.yaml")).To(gomega.ContainSubstring("name: fixed-second"))
}

func TestTheSiteReplacesOnlyItsOwnFiles(t *testing.T) {
	p, outside := newPublisher(t), t.TempDir()
	mine := []string{reportstest.Put(p, p.dir, "index.html", "mine"), reportstest.Put(p, p.dir, "acme/defects/notes.html", "mine"), reportstest.Put(p, outside, "page", "mine")}
	p.Expect(os.Symlink(mine[2], filepath.Join(p.dir, "acme/defects/race.html"))).To(gomega.Succeed())
	p.Expect(p.publish("v1.2.0", acme, "fixed=known gone/deep=failed")).To(gomega.ConsistOf(gomega.ContainSubstring("index.html is not from"), gomega.ContainSubstring("race.html is not from")))
	p.Expect(filepath.Join(p.dir, "acme/defects/gone/deep.html")).To(gomega.BeARegularFile())
	p.publish("v1.2.0", acme, "fixed=known")
	p.Expect(filepath.Join(p.dir, "acme/defects/gone")).NotTo(gomega.BeAnExistingFile())
	for _, file := range mine {
		p.Expect(os.ReadFile(file)).To(gomega.BeEquivalentTo("mine"))
	}
}

func TestAnEditedReportIsLeftOutAndItsPageGoes(t *testing.T) {
	p := newPublisher(t)
	p.publish("v1.2.0", acme, "fixed=known")
	p.publish("v2.0.0", acme, "fixed=known")
	const edited = "acme/v2.0.0/report.json"
	reportstest.Put(p, p.dir, edited, strings.ReplaceAll(reportstest.ContentOf(p, p.dir, edited), `"outcome": "failed"`, `"outcome": "passed"`))
	p.Expect(p.build()).To(gomega.ConsistOf(gomega.ContainSubstring("v2.0.0: the report was edited")))
	p.Expect(p.text("acme/index.html")).NotTo(gomega.ContainSubstring("v2.0.0"))
	p.Expect(filepath.Join(p.dir, "acme/v2.0.0/defects.html")).NotTo(gomega.BeAnExistingFile())
	p.Expect(site.Build(t.TempDir(), nil)).Error().To(reportstest.Saying("there is no published report"))
}

func TestAnyIDGetsAPageOfItsOwnInsideTheSite(t *testing.T) {
	p := newPublisher(t)
	p.publish("v1.2.0", acme, "../../../out=failed Odd=failed odd=failed 測=failed a#b?c=failed")
	p.Expect(fs.Glob(os.DirFS(p.dir), "acme/defects/*.html")).To(gomega.HaveLen(5 + 6))
	p.expectLinksToLeadSomewhere()
}

func (p *publisher) expectLinksToLeadSomewhere() {
	p.Expect(fs.WalkDir(os.DirFS(p.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) != ".html" {
			return err
		}
		for _, found := range link.FindAllStringSubmatch(reportstest.ContentOf(p, p.dir, name), -1) {
			if address, err := url.Parse(html.UnescapeString(found[1])); err != nil {
				return err
			} else if address.Scheme == "" && address.Path != "" {
				p.Expect(filepath.Join(p.dir, filepath.Dir(name), address.Path)).To(gomega.BeARegularFile(), name)
			}
		}
		return nil
	})).To(gomega.Succeed())
}

func TestTheSiteOfThePublishedReportsIsWhole(t *testing.T) {
	p := &publisher{WithT: gomega.NewWithT(t), t: t, dir: t.TempDir()}
	var err error
	p.suite, err = scenario.Load(fixtures.FS(), "fixtures")
	p.Expect(os.CopyFS(p.dir, os.DirFS("../published")), err).To(gomega.Succeed())
	p.Expect(p.build()).To(gomega.BeEmpty())
	p.expectLinksToLeadSomewhere()

	argo, err := target.Load("argo", target.Options{Version: "v4.1.2"})
	p.Expect(err).NotTo(gomega.HaveOccurred())
	letters := regexp.MustCompile(`\PL`)
	for _, known := range argo.KnownFailures {
		shown := letters.ReplaceAllString(p.text("argo/defects/"+known.Scenario+".html"), "")
		p.Expect(strings.Contains(shown, letters.ReplaceAllString(known.Reason, ""))).To(gomega.BeTrue(), "the page of %s lacks its reason", known.Scenario)
	}

	files, err := filepath.Glob(filepath.Join(p.dir, "argo/defects/*/*.yaml"))
	p.Expect(len(files), err).To(gomega.BeNumerically(">", 100))
	for _, file := range files {
		documents, err := format.ReadFile(file)
		p.Expect(documents, err).NotTo(gomega.BeEmpty())
		for _, document := range documents {
			object, err := schema.ReadManifest(document)
			p.Expect(err).NotTo(gomega.HaveOccurred())
			p.Expect(object.GetName()).To(gomega.MatchRegexp(`^[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?$`), file)
			p.Expect(format.Mentions(object.Object, scenario.TokenPlaceholder)).To(gomega.BeFalse(), file)
		}
	}
}
