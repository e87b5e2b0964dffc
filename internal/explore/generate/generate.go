// Package generate draws small workflows. It starts from one step and grows it, a feature at a time, mostly near
// the last change, so that features meet. It knows the API, and no bug report or scenario.
//
// It does not promise a valid workflow, nor one whose outcome is free of luck. The reference engine sorts those out.
package generate

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

// growth is one way to grow a case, and how often it is chosen.
type growth struct {
	weight int
	grow   func(*grower)
}

var growths = []growth{
	{8, (*grower).addStep}, {6, (*grower).nest}, {1, (*grower).repeatStep}, {9, (*grower).spoil}, {4, (*grower).changeKind},
	{5, (*grower).tolerate}, {5, (*grower).dependOnResult}, {2, (*grower).planDAG}, {4, (*grower).guard}, {6, (*grower).loop},
	{6, (*grower).retry}, {3, (*grower).retryIf}, {2, (*grower).backOff}, {10, (*grower).hook},
	{14, (*grower).passValue}, {3, (*grower).export}, {3, (*grower).defaultInput}, {1, (*grower).nameByParameter},
	{4, (*grower).moveTemplate}, {3, (*grower).storeSpec}, {3, (*grower).limit}, {2, (*grower).lock}, {3, (*grower).contend},
	{4, (*grower).setDeadline}, {1, (*grower).wait}, {2, (*grower).addHelper}, {3, (*grower).cleanUp}, {1, (*grower).dressPod},
	{5, (*grower).interrupt}, {1, (*grower).approve}, {5, (*grower).runAgain}, {1, (*grower).actTooLate}, {2, (*grower).slip},
}

// optional are the growths of the features that a target may claim, by the names of those.
var optional = map[string]growth{
	"artifacts": {10, (*grower).useFiles}, "artifact-gc": {3, (*grower).collectFiles}, "memoization": {5, (*grower).memoize}, "cron": {2, (*grower).schedule},
	"resource-templates": {3, (*grower).actOnObject}, "http-templates": {4, (*grower).sendRequest}, "data-templates": {1, (*grower).listFolder},
	"volume-claims": {2, (*grower).shareVolume}, "disruption-budget": {1, (*grower).guardPods},
}

// Features names those that a theme can insist on.
func Features() []string { return slices.Sorted(maps.Keys(optional)) }

func growthsOf(features []string) (list []growth) {
	for _, name := range features {
		list = append(list, optional[name])
	}
	return list
}

type grower struct {
	*flow.Case
	random *rand.Rand
	theme  Theme
	// focus is the call that was changed last.
	focus *flow.Call
}

// Theme weighs the ways to grow, for one batch of cases. Without themes, the features with the most variants would win every batch.
type Theme struct {
	ways []growth
	// insisted is taken once in each new case, if it is set.
	insisted func(*grower)
}

// NewTheme leaves a third of the ways out, and makes one of them common. Given some of the [Features], it insists on one of those.
// Otherwise two themes in three have none of them, as what every engine must do has the most ways to go wrong.
func NewTheme(random *rand.Rand, features ...string) (theme Theme) {
	const common = 25
	all := growths
	if len(features) == 0 && random.IntN(3) == 0 {
		features = Features()
	}
	if wanted := growthsOf(features); wanted != nil {
		all, theme.insisted = slices.Concat(growths, wanted), draw(random, wanted)
	}
	theme.ways = slices.DeleteFunc(slices.Clone(all), func(growth) bool { return random.IntN(3) == 0 })
	theme.ways = append(theme.ways, growth{common, all[random.IntN(len(all))].grow})
	return theme
}

// New draws a case with the usual weights.
func New(random *rand.Rand) *flow.Case {
	return Theme{ways: slices.Concat(growths, growthsOf(Features()))}.New(random)
}

// New draws a case.
func (t Theme) New(random *rand.Rand) *flow.Case {
	g := &grower{Case: &flow.Case{Root: &flow.Call{Template: &flow.Template{}}}, random: random, theme: t}
	if !g.oneIn(10) {
		g.nest()
	}
	if t.insisted == nil {
		g.grow(2 + random.IntN(6))
		return g.Case
	}
	// With more around it, what goes wrong would seldom be this feature.
	g.grow(random.IntN(2))
	t.insisted(g)
	g.grow(random.IntN(4))
	return g.Case
}

// From draws a case that is like another.
func (t Theme) From(parent *flow.Case, random *rand.Rand) *flow.Case {
	g := &grower{Case: flow.Clone(parent), random: random, theme: t}
	g.Rewrite = ""
	g.prune()
	g.grow(1 + random.IntN(2))
	return g.Case
}

func (g *grower) grow(times int) {
	for range times {
		draw(g.random, g.theme.ways)(g)
	}
}

func draw(random *rand.Rand, ways []growth) func(*grower) {
	total := 0
	for _, each := range ways {
		total += each.weight
	}
	lot := random.IntN(total)
	return ways[slices.IndexFunc(ways, func(each growth) bool {
		lot -= each.weight
		return lot < 0
	})].grow
}

// prune makes room, or cases would grow from each generation to the next.
func (g *grower) prune() {
	site := g.site(func(s *flow.Site) bool { return s.Subject != nil || s.IsStep() && len(s.Parent.Template.Calls) > 1 })
	switch g.focus = nil; {
	case g.oneIn(4):
		*g.Case = flow.Case{Root: g.Root, Stored: g.Stored, Override: g.Override, Exits: g.Exits}
	case site == nil:
	case site.Subject != nil:
		site.Subject.Hooks = slices.DeleteFunc(site.Subject.Hooks, func(hook *flow.Call) bool { return hook == site.Call })
	default:
		site.Parent.Template.Remove(site.Call)
	}
}

func (g *grower) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func oneOf[T any](g *grower, choices ...T) T { return choices[g.random.IntN(len(choices))] }

// site picks a call that fits, or returns nil. Half of the time it is the focus, or next to it.
func (g *grower) site(fits func(*flow.Site) bool) *flow.Site {
	sites := slices.DeleteFunc(g.Sites(), func(s *flow.Site) bool { return !fits(s) })
	near := slices.DeleteFunc(slices.Clone(sites), func(s *flow.Site) bool {
		return s.Call != g.focus && (s.Parent == nil || s.Parent.Call != g.focus) && (s.Subject == nil || s.Subject.Call != g.focus)
	})
	if len(near) > 0 && g.oneIn(2) {
		sites = near
	}
	if len(sites) == 0 {
		return nil
	}
	site := oneOf(g, sites...)
	g.focus = site.Call
	return site
}

func anywhere(*flow.Site) bool { return true }
func isPod(s *flow.Site) bool  { return s.Template.IsPod() }
func nests(s *flow.Site) bool  { return s.Template.Nests() }

// siteOf finds a call that has just been added.
func (g *grower) siteOf(call *flow.Call) *flow.Site {
	sites := g.Sites()
	return sites[slices.IndexFunc(sites, func(s *flow.Site) bool { return s.Call == call })]
}

// podIn picks a pod that a call runs, or returns nil.
func (g *grower) podIn(call *flow.Call) *flow.Site {
	return g.site(func(s *flow.Site) bool {
		return isPod(s) && s.Inside(func(around *flow.Site) bool { return around.Call == call })
	})
}

func (g *grower) newName() string {
	sites := g.Sites()
	for number := 0; ; number++ {
		name := "@" + flow.Letters(number)
		if !slices.ContainsFunc(sites, func(s *flow.Site) bool { return s.Name == name }) {
			return name
		}
	}
}
