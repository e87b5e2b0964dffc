package explore

import (
	"context"
	"crypto/sha256"
	"math"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/generate"
	"github.com/wfconform/wfconform/internal/explore/oracle"
	"github.com/wfconform/wfconform/internal/explore/rewrite"
	"github.com/wfconform/wfconform/internal/explore/shrink"
)

const (
	// Of each batch of simulated cases, the most novel get a real play.
	batchSize, picks = 24, 3
	// reminderEvery is how many batches pass between two workflows that only show a known defect.
	reminderEvery = 5
)

// Candidate is a workflow that the reference engine has played.
type Candidate struct {
	*oracle.Trial
	coverage.Features
	// rewritten is its other form, if it names a rewrite.
	rewritten *oracle.Trial
	// mayKill reports that it was shrunk from one that killed the controller.
	mayKill bool
}

// prepare returns nil for a case that is unfit.
func prepare(ctx context.Context, c *flow.Case) *Candidate {
	trial, err := oracle.Prepare(ctx, c)
	if err != nil {
		return nil
	}
	candidate := &Candidate{Trial: trial, Features: coverage.Of(trial.Scenario, trial.State, trial.Decisions)}
	if way, isNamed := rewrite.Named(c.Rewrite); isNamed {
		if candidate.rewritten = rewriteOf(ctx, trial, way); candidate.rewritten == nil {
			return nil
		}
	}
	return candidate
}

// rewriteOf returns nil if the rewrite does not apply. Some forms are not allowed everywhere, which is no change of result.
func rewriteOf(ctx context.Context, trial *oracle.Trial, way rewrite.Rewrite) *oracle.Trial {
	c := way.Apply(trial.Case)
	if c == nil || trial.Invalid() || !way.KeepsErrors() && trial.Erred() && c.ReactsToErrors() || trial.Rejected() && !way.KeepsRejections(trial.Case) {
		return nil
	}
	if rewritten, err := oracle.Prepare(ctx, c); err == nil && !rewritten.Invalid() {
		return rewritten
	}
	return nil
}

func (c *Candidate) needsLuck(ctx context.Context) bool {
	return c.NeedsLuck(ctx) || c.rewritten != nil && c.rewritten.NeedsLuck(ctx)
}

// isSuspicious reports that the reference engine itself breaks a property, or changes its result under a rewrite.
func (c *Candidate) isSuspicious() bool { return len(c.Want.Broken) > 0 || c.rewritten != nil }

func (c *Candidate) suspicion() string {
	if len(c.Want.Broken) > 0 {
		return c.Want.Broken[0].Check
	}
	return c.Case.Rewrite
}

// Source draws workflows. What it draws depends only on its seed, its shard, the corpus and the known defects.
type Source struct {
	seed    uint64
	shard   int
	batches uint64
	// playsAll has it pick every case that is fit, and leave the check for luck until one differs.
	playsAll bool
	known    Knowledge
	// features, if set, are those of which each case has one.
	features []string

	// unfit are the differences of an earlier run that this wfconform would not play.
	unfit []*flow.Case

	corpus       Corpus
	tally        coverage.Tally
	simulated    int
	picked       map[[sha256.Size]byte]bool
	shown        map[string]bool
	nextReminder uint64
}

// NewSource starts with no corpus. Given features, it draws only workflows that have one of them.
func NewSource(seed uint64, shard int, features ...string) *Source {
	return &Source{seed: seed, shard: shard, features: features, picked: map[[sha256.Size]byte]bool{}, shown: map[string]bool{}}
}

// stream sends candidates until ctx ends. The source may be read again once the channel is closed.
func (s *Source) stream(ctx context.Context, earlier Corpus) <-chan *Candidate {
	candidates := make(chan *Candidate)
	go func() {
		defer close(candidates)
		for batch := s.resume(ctx, earlier); ctx.Err() == nil; batch = s.Next(ctx) {
			for _, candidate := range batch {
				select {
				case candidates <- candidate:
				case <-ctx.Done():
				}
			}
		}
	}()
	return candidates
}

// resume learns what earlier runs covered, and returns the differences that they left open.
// It forgets the cases of its own seed, so that a second run with that seed draws them again.
func (s *Source) resume(ctx context.Context, earlier Corpus) []*Candidate {
	s.corpus.Entries = slices.DeleteFunc(slices.Clone(earlier.Entries), func(e Entry) bool { return e.Seed == s.seed && e.Shard == s.shard })
	for entries := range slices.Chunk(s.corpus.Entries, batchSize) {
		for _, candidate := range inParallel(len(entries), func(i int) *Candidate { return prepare(ctx, entries[i].Case) }) {
			s.tally.Add(candidate.Features)
		}
	}
	pending := inParallel(len(earlier.Pending), func(i int) *Candidate { return prepare(ctx, earlier.Pending[i]) })
	if ctx.Err() == nil {
		s.unfit = slices.DeleteFunc(slices.Clone(earlier.Pending), func(c *flow.Case) bool {
			return slices.ContainsFunc(pending, func(fit *Candidate) bool { return fit.Case == c })
		})
	}
	return pending
}

func inParallel(count int, prepare func(int) *Candidate) []*Candidate {
	candidates := make([]*Candidate, count)
	var preparing errgroup.Group
	preparing.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		preparing.Go(func() error {
			candidates[i] = prepare(i)
			return nil
		})
	}
	_ = preparing.Wait()
	return slices.DeleteFunc(candidates, func(c *Candidate) bool { return c == nil })
}

// Next simulates a batch, and returns those of it that are worth a play.
func (s *Source) Next(ctx context.Context) (chosen []*Candidate) {
	s.batches++
	s.simulated += batchSize
	theme := generate.NewTheme(s.random(batchSize), s.features...)
	var rest []*Candidate
	for _, candidate := range inParallel(batchSize, func(i int) *Candidate { return s.draw(ctx, theme, s.random(i)) }) {
		switch defect := s.known.Match(candidate); {
		case s.playsAll || defect == "" && candidate.isSuspicious() && s.isFirst(candidate.suspicion()):
			chosen = s.pick(ctx, chosen, candidate)
		case candidate.Invalid():
			if len(candidate.Scenario.Steps) == 0 && !candidate.Case.MayFail() && s.isFirst(refusalOf(candidate)) {
				chosen = s.pick(ctx, chosen, candidate)
			}
		case candidate.isSuspicious():
		case defect == "":
			rest = append(rest, candidate)
		case s.batches >= s.nextReminder && s.isFirst(defect):
			if smallest := s.smallestWith(ctx, defect, candidate); s.isWanted(smallest) {
				s.nextReminder, chosen = s.batches+reminderEvery, s.pick(ctx, chosen, smallest)
			}
		}
	}
	for wanted := len(chosen) + picks; len(chosen) < wanted && len(rest) > 0; {
		worths := make([]float64, len(rest))
		for i, candidate := range rest {
			worths[i] = s.worth(candidate)
		}
		best := slices.Index(worths, slices.Max(worths))
		chosen, rest = s.pick(ctx, chosen, rest[best]), slices.Delete(rest, best, best+1)
	}
	return chosen
}

// random gives each place in each batch numbers of its own, so that the order in which goroutines run changes nothing.
func (s *Source) random(place int) *rand.Rand {
	return rand.New(rand.NewPCG(s.seed, uint64(s.shard)<<48|s.batches<<8|uint64(place)))
}

// draw also tries a rewrite on some cases. One under which the reference engine changes its result is played in both forms.
func (s *Source) draw(ctx context.Context, theme generate.Theme, random *rand.Rand) *Candidate {
	c := theme.New(random)
	// A full corpus gives a third of the cases. A small one gives fewer, or its few ancestors would crowd out the rest of the API.
	if entries := s.corpus.Entries; random.IntN(3*mostEntries) < len(entries) {
		c = theme.From(entries[random.IntN(len(entries))].Case, random)
	}
	candidate := prepare(ctx, c)
	if candidate == nil || !s.isWanted(candidate) {
		return nil
	}
	if random.IntN(2) == 0 {
		return candidate
	}
	ways := rewrite.All()
	way := ways[random.IntN(len(ways))]
	if rewritten := rewriteOf(ctx, candidate.Trial, way); rewritten != nil && len(oracle.CompareResults(candidate.Want, rewritten.Want)) > 0 {
		c.Rewrite, candidate.rewritten = way.Name, rewritten
	}
	return candidate
}

func (s *Source) isWanted(c *Candidate) bool {
	return len(s.features) == 0 || slices.ContainsFunc(c.Scenario.Features, func(name string) bool { return slices.Contains(s.features, name) })
}

// worth is novelty for the cost of a play, in pods. That counts twice: a large workflow also takes more plays to shrink, and one defect in it hides another.
func (s *Source) worth(c *Candidate) float64 {
	const ownController = 2
	cost := float64(1 + len(c.State.Pods) + len(c.Case.Actions))
	if c.Scenario.NeedsOwnController() {
		cost += ownController
	}
	return s.tally.Novelty(c.Features) / (cost * cost) / math.Sqrt(float64(c.Size))
}

func (s *Source) pick(ctx context.Context, chosen []*Candidate, candidate *Candidate) []*Candidate {
	key := sha256.Sum256([]byte(candidate.key()))
	if s.picked[key] || !s.playsAll && candidate.needsLuck(ctx) {
		return chosen
	}
	if s.picked[key] = true; s.tally.Add(candidate.Features) && !candidate.Invalid() {
		s.corpus.add(Entry{Seed: s.seed, Shard: s.shard, Case: candidate.Case})
	}
	return append(chosen, candidate)
}

// key is the same for two candidates that an engine could not tell apart.
func (c *Candidate) key() string {
	return c.Case.Rewrite + flow.Text(&c.Scenario.Steps) + flow.Text(&c.Scenario.Manifests)
}

// isFirst lets one workflow stand for a known defect, or for a reason to refuse a spec.
func (s *Source) isFirst(of string) bool {
	defer func() { s.shown[of] = true }()
	return !s.shown[of]
}

var particulars = regexp.MustCompile(`'[^']*'|"[^"]*"|\S*[.\[]\S*|\b(main|inner|pass|fail|held|check|task|produce|pause|serve|[a-h])\d*\b`)

// kindOfVariable stays in a reason, as each kind has its own rule for where it exists.
var kindOfVariable = regexp.MustCompile(`\{\{(workflow\.)?\w+`)

// refusalOf is the reason for which a spec is invalid, without its names.
func refusalOf(c *Candidate) string {
	i := slices.IndexFunc(c.Decisions, func(d world.Decision) bool { return d.Kind == world.NoteInvalid || d.Kind == world.NoteUnsupported })
	return particulars.ReplaceAllString(c.Decisions[i].Text, "") + kindOfVariable.FindString(c.Decisions[i].Text)
}

// smallestWith shrinks a case in virtual time, for as long as it steps on a known defect.
func (s *Source) smallestWith(ctx context.Context, defect string, candidate *Candidate) *Candidate {
	smallest := shrink.Shrinker{Try: func(_, c *flow.Case) shrink.Answer {
		if smaller := prepare(ctx, c); smaller != nil && s.known.Match(smaller) == defect && !smaller.needsLuck(ctx) {
			return shrink.Shows
		}
		return shrink.Gone
	}}.Shrink(candidate.Case)
	if smaller := prepare(ctx, smallest); smaller != nil {
		return smaller
	}
	return candidate
}
