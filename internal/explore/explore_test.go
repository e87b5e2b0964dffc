package explore_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/explore"
	"github.com/wfconform/wfconform/internal/simulation"
	"github.com/wfconform/wfconform/reports/exploration"
)

// misreading is the reference engine, but for one text of a spec that it takes for another.
type misreading struct {
	simulation.Cluster
	text, as string
	// also is a second bug.
	also *misreading
	// onPlay sees each script.
	onPlay func(play.Script)
}

var (
	sound = misreading{}
	// retriesTooOften and ignoresWhen are two bugs with different causes.
	retriesTooOften = misreading{text: `"limit":0`, as: `"limit":1`}
	ignoresWhen     = misreading{text: `"when":"false"`, as: `"when":"true"`}
)

func (m misreading) Play(ctx context.Context, script play.Script) *history.History {
	if m.onPlay != nil {
		m.onPlay(script)
	}
	return simulation.PlayWith(ctx, script, world.Options{Engine: func(in world.Input) (world.Result, error) {
		for bug := &m; bug != nil && bug.text != ""; bug = bug.also {
			in.Workflow = in.Workflow.Clone()
			in.Workflow.Spec = bytes.ReplaceAll(in.Workflow.Spec, []byte(bug.text), []byte(bug.as))
		}
		return world.Reconcile(in)
	}})
}

func start(t *testing.T, name string, simulator harness.Simulator) *explore.Engine {
	t.Helper()
	reference, err := target.Load("reference", target.Options{})
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	driver := harness.New(harness.Options{Target: reference, Cluster: harness.Simulated, Simulator: simulator})
	t.Cleanup(driver.Close)
	gomega.NewWithT(t).Expect(driver.Start(t.Context())).To(gomega.Succeed())
	return &explore.Engine{Driver: driver, Name: name}
}

func optionsFor(engine *explore.Engine, workflows int) explore.Options {
	return explore.Options{
		Target: engine, Virtual: true, Seed: 1, Workflows: workflows, Deadline: time.Now().Add(5 * time.Minute),
		OnProgress: func(exploration.Counts) {}, OnFinding: func(exploration.Finding) {},
	}
}

func run(t *testing.T, options explore.Options) explore.Result {
	t.Helper()
	result, err := explore.Run(t.Context(), options)
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return result
}

func verdictOn(t *testing.T, engine *explore.Engine, finding exploration.Finding) (outcome judge.Outcome) {
	t.Helper()
	s, err := scenario.ParseStrictly(finding.ID, finding.ID, finding.Source)
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	gomega.NewWithT(t).Expect(engine.Play(t.Context(), []*scenario.Scenario{s}, func(r *harness.Result) { outcome = r.Verdict().Outcome })).To(gomega.Succeed())
	return outcome
}

func TestTheReferenceEngineHasNoFinding(t *testing.T) {
	g, result := gomega.NewWithT(t), run(t, optionsFor(start(t, "sound", sound), 1000))
	for _, finding := range result.Findings {
		t.Errorf("%s\n%s", finding.Line(), finding.Source)
	}
	g.Expect(result.Drawn).To(gomega.BeNumerically(">", 950))
	g.Expect(result.Open).To(gomega.BeZero())
	g.Expect(len(result.Coverage.Features)).To(gomega.BeNumerically(">", 120))
}

func TestABugInAnOptionalFeatureIsFoundAmongItsWorkflows(t *testing.T) {
	for feature, bug := range map[string]misreading{
		"artifacts":          {text: `"optional":true`, as: `"optional":false`},
		"artifact-gc":        {text: `"OnWorkflowCompletion"`, as: `"Never"`},
		"memoization":        {text: `"maxAge":"1h"`, as: `"maxAge":"0s"`},
		"resource-templates": {text: `"setOwnerReference":true`, as: `"setOwnerReference":false`},
		"http-templates":     {text: `"body":"`, as: `"body":"x`},
		"volume-claims":      {text: `"OnWorkflowCompletion"`, as: `"OnWorkflowSuccess"`},
	} {
		t.Run(feature, func(t *testing.T) {
			g, faulty := gomega.NewWithT(t), start(t, "faulty", bug)
			ctx, cancel := context.WithCancel(t.Context())
			options := optionsFor(faulty, 200)
			options.Features, options.OnFinding = []string{feature}, func(exploration.Finding) { cancel() }
			result, _ := explore.Run(ctx, options)
			g.Expect(result.Findings).NotTo(gomega.BeEmpty())
			g.Expect(string(result.Findings[0].Source)).To(gomega.MatchRegexp(`features: .*` + feature))
			g.Expect(verdictOn(t, faulty, result.Findings[0])).To(gomega.Equal(judge.Failed))
			g.Expect(verdictOn(t, start(t, "sound", sound), result.Findings[0])).To(gomega.Equal(judge.Passed))
		})
	}
}

func TestABugBecomesASmallScenarioThatOnlyItFails(t *testing.T) {
	g, faulty := gomega.NewWithT(t), start(t, "faulty", ignoresWhen)
	result := run(t, optionsFor(faulty, 300))
	g.Expect(result.Findings).NotTo(gomega.BeEmpty())
	g.Expect(result.Differences).To(gomega.BeNumerically(">=", 3*len(result.Findings)), "differences of one cause are grouped")
	lines := []int{}
	for _, finding := range result.Findings {
		g.Expect(string(finding.Source)).To(gomega.ContainSubstring("when: 'false'"))
		g.Expect(finding).To(gomega.And(gomega.HaveField("Status", exploration.Confirmed), gomega.HaveField("Failed", 3), gomega.HaveField("Known", false)))
		g.Expect(verdictOn(t, faulty, finding)).To(gomega.Equal(judge.Failed))
		g.Expect(verdictOn(t, start(t, "sound", sound), finding)).To(gomega.Equal(judge.Passed))
		lines = append(lines, finding.Lines)
	}
	g.Expect(slices.Min(lines)).To(gomega.BeNumerically("<=", 15))
}

func TestASeedRepeatsItsWorkflows(t *testing.T) {
	played := func(seed uint64, shard int, corpus explore.Corpus) ([]string, explore.Corpus) {
		var mutex sync.Mutex
		var files []string
		engine := start(t, "sound", misreading{onPlay: func(script play.Script) {
			text, _ := scenario.Write(script.Scenario, nil)
			mutex.Lock()
			defer mutex.Unlock()
			files = append(files, string(text))
		}})
		options := optionsFor(engine, 40)
		options.Seed, options.Shard, options.Corpus = seed, shard, corpus
		result := run(t, options)
		return slices.Sorted(slices.Values(files)), result.Corpus
	}
	g := gomega.NewWithT(t)
	first, corpus := played(7, 1, explore.Corpus{})
	again, _ := played(7, 1, corpus)
	otherShard, _ := played(7, 2, explore.Corpus{})
	otherSeed, grown := played(8, 1, corpus)
	g.Expect(again).To(gomega.Equal(first))
	g.Expect(otherShard).NotTo(gomega.Equal(first))
	g.Expect(otherSeed).NotTo(gomega.Equal(first))
	g.Expect(grown.Entries[:len(corpus.Entries)]).To(gomega.Equal(corpus.Entries))
}

func TestAFindingIsCarriedOverUntilItIsGone(t *testing.T) {
	g, faulty := gomega.NewWithT(t), start(t, "faulty", retriesTooOften)
	first := run(t, optionsFor(faulty, 300))
	g.Expect(first.Findings).NotTo(gomega.BeEmpty())

	options := optionsFor(faulty, 300)
	options.Earlier = first.Findings
	second := run(t, options)
	g.Expect(second.Findings[:len(first.Findings)]).To(gomega.HaveEach(gomega.And(gomega.HaveField("Carried", true), gomega.HaveField("Status", exploration.Confirmed))))
	g.Expect(second.Workflows).To(gomega.BeNumerically("<", first.Workflows), "what is explained is not shrunk again")

	options.Target, options.Workflows = start(t, "mended", sound), 1
	third := run(t, options)
	g.Expect(third.Findings).To(gomega.HaveEach(gomega.HaveField("Status", exploration.Gone)))
	g.Expect(third.New).To(gomega.BeZero())
}

func TestAFailureThatTheTargetListsIsKnown(t *testing.T) {
	g, faulty := gomega.NewWithT(t), start(t, "faulty", retriesTooOften)
	listing, suite := &target.Target{}, []*scenario.Scenario{}
	for _, finding := range run(t, optionsFor(faulty, 300)).Findings {
		s, err := scenario.Parse("listed/"+finding.ID, finding.ID, finding.Source)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		listing.KnownFailures, suite = append(listing.KnownFailures, target.KnownFailure{Scenario: s.ID}), append(suite, s)
	}
	var err error
	faulty.Known, err = explore.Learn(t.Context(), listing, suite)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	result := run(t, optionsFor(faulty, 300))
	g.Expect(result.Findings).To(gomega.ContainElement(gomega.And(gomega.HaveField("Known", true), gomega.HaveField("KnownAs", gomega.HavePrefix("listed/")))))
}

func TestAgainstSuspectsTheEngineThatTheReferenceDisagreesWith(t *testing.T) {
	for _, faultyIsSecond := range []bool{false, true} {
		g, engines := gomega.NewWithT(t), []*explore.Engine{start(t, "faulty", retriesTooOften), start(t, "sound", sound)}
		if faultyIsSecond {
			slices.Reverse(engines)
		}
		options := optionsFor(engines[0], 150)
		options.Against = engines[1]
		g.Expect(run(t, options).Findings).To(gomega.HaveEach(gomega.And(
			gomega.HaveField("Oracle", exploration.ByAgainst), gomega.HaveField("Wrong", "faulty"), gomega.HaveField("OfAgainst", faultyIsSecond))))
	}
}

func TestABugThatTwoEnginesShareIsNoDifference(t *testing.T) {
	options := optionsFor(start(t, "fork", retriesTooOften), 150)
	options.Against = start(t, "upstream", retriesTooOften)
	gomega.NewWithT(t).Expect(run(t, options).Findings).To(gomega.BeEmpty())
}

func TestOfTwoFaultyEnginesTheOneWithTheFurtherBugIsSuspected(t *testing.T) {
	// Each pod that should just pass gets a wrong value, so that neither engine is ever as the reference.
	shared := misreading{text: `"command":["true"]`, as: `"command":["true"],"env":[{"name":"V","value":"stray"}]`}
	further := retriesTooOften
	further.also = &shared
	options := optionsFor(start(t, "fork", shared), 150)
	options.Against = start(t, "upstream", further)
	gomega.NewWithT(t).Expect(run(t, options).Findings).To(gomega.HaveEach(gomega.HaveField("Engine", "upstream")))
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	g, interrupt := gomega.NewWithT(t), errors.New("interrupted")
	ctx, cancel := context.WithCancelCause(t.Context())
	options := optionsFor(start(t, "faulty", ignoresWhen), 0)
	options.OnFinding = func(exploration.Finding) { cancel(interrupt) }
	result, err := explore.Run(ctx, options)
	g.Expect(err).To(gomega.MatchError(interrupt))
	g.Expect(result.Findings).NotTo(gomega.BeEmpty())
	g.Expect(result.Corpus.Pending).To(gomega.HaveLen(result.Open))
	g.Expect(result.Corpus.Entries).NotTo(gomega.BeEmpty())
}

func TestDifferencesThatARunDoesNotReachStayForTheNext(t *testing.T) {
	g, options := gomega.NewWithT(t), optionsFor(start(t, "sound", sound), 2)
	for _, entry := range run(t, optionsFor(options.Target, 20)).Corpus.Entries[:5] {
		options.Corpus.Pending = append(options.Corpus.Pending, entry.Case)
	}
	g.Expect(run(t, options).Corpus.Pending).To(gomega.Equal(options.Corpus.Pending[2:]))
}

func TestACorpusReadsBackOrSaysWhatIsWrong(t *testing.T) {
	g, path := gomega.NewWithT(t), filepath.Join(t.TempDir(), explore.CorpusFile)
	g.Expect(explore.ReadCorpus(path)).To(gomega.BeZero())
	corpus := run(t, optionsFor(start(t, "sound", sound), 200)).Corpus
	g.Expect(os.WriteFile(path, corpus.Encode(), 0o600)).To(gomega.Succeed())
	read, err := explore.ReadCorpus(path)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(string(read.Encode())).To(gomega.Equal(string(corpus.Encode())))

	for text, want := range map[string]string{
		`{"schemaVersion": 2}`:                            "has schemaVersion 2",
		`{"entries": []}`:                                 "is not a corpus",
		`{"schemaVersion": 1`:                             "not a corpus",
		`{"schemaVersion": 1, "entries": [{"seed": 1}]}`:  "lacks a part",
		`{"schemaVersion": 1, "pending": [{"root": {}}]}`: "lacks a part",
		`{"schemaVersion": 1, "pending": [{"root": {"template": {"kind": "dag"}}}]}`:       "lacks a part",
		`{"schemaVersion": 1, "pending": [{"root": {"template": {}}, "actions": [null]}]}`: "lacks a part",
	} {
		g.Expect(os.WriteFile(path, []byte(text), 0o600)).To(gomega.Succeed())
		g.Expect(explore.ReadCorpus(path)).Error().To(gomega.MatchError(gomega.ContainSubstring(want)), text)
	}
}
