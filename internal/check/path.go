// Package check walks the paths of a user's workflow in virtual time, and names the known defects that lie on them.
//
//	input     finds the workflows in files, each with the templates that it needs
//	standin   makes one safe, and gives it what it lacks
//	path      is one way that a run can go; play takes it, and walk finds the next ones
//	scenario  writes a path so that a real engine can play it
package check

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/internal/check/standin"
)

// Path is one way that a run can go. The zero value is the one on which every step succeeds.
// It names a node by what follows the workflow's name.
type Path struct {
	words      []string
	parameters map[string]string
	outputs    map[output]string
	// fates befall pods. Of those that match one, the last holds.
	fates     []fate
	setting   setting
	interrupt *interrupt
	sequel    sequel
}

// output is a parameter of all attempts of a node or, with no name, their result.
type output struct{ node, name string }

type fate struct {
	kind  fateKind
	reach reach
	node  string
	// leaf is the node's template, which a pod that never starts cannot tell.
	leaf *standin.Leaf
}

type fateKind int

const (
	succeeds fateKind = iota
	fails
	failsLate // having written its outputs
	errs
	staysMute // it succeeds without its outputs
	isSlow
	overruns // it goes on until something ends it
	isStubborn
	isStuck // it gets no node
	vanishes
)

// reach says which pods a fate befalls.
type reach int

const (
	onePod reach = iota
	allAttempts
	allItems
	allSteps // but hooks
)

// setting is what else goes on in the cluster.
type setting struct {
	kind settingKind
	// locks are those that rivals hold, and claims how many the quota has room for.
	locks  []string
	claims int
	// lasts says that it does not end by itself.
	lasts bool
}

type settingKind int

const (
	alone settingKind = iota
	locksTaken
	noTurn
	cacheFilled
	underQuota
)

// interrupt is what the user does once a node runs or waits, and all else has come to rest. No node is the workflow as it waits.
type interrupt struct {
	node  string
	verbs []string
}

// sequel is what the user does after an unsuccessful end.
type sequel struct {
	verb       string
	parameters map[string]string
}

// The user's actions.
const (
	stop, terminate, suspend, resume = "stop", "terminate", "suspend", "resume"
	retry, resubmit                  = "retry", "resubmit"
)

// String tells the path.
func (p Path) String() string {
	if p.words == nil {
		return "every step succeeds"
	}
	return strings.Join(p.words, ", then ")
}

// then returns a longer path, which shares nothing that edit may change.
func (p Path) then(words string, edit func(*Path)) Path {
	p.words, p.fates = append(slices.Clone(p.words), words), slices.Clone(p.fates)
	parameters, outputs := map[string]string{}, map[output]string{}
	maps.Copy(parameters, p.parameters)
	maps.Copy(outputs, p.outputs)
	p.parameters, p.outputs = parameters, outputs
	edit(&p)
	return p
}

func (p Path) befall(words string, kind fateKind, reach reach, node string) Path {
	return p.then(words, func(p *Path) { p.fates = append(p.fates, fate{kind: kind, reach: reach, node: node}) })
}

// fateOf takes the name of a pod's node, and that of its container if it is one of a set.
func (p Path) fateOf(names ...string) fateKind {
	for _, f := range slices.Backward(p.fates) {
		if slices.ContainsFunc(names, f.befalls) {
			return f.kind
		}
	}
	return succeeds
}

func (f fate) befalls(node string) bool {
	switch f.reach {
	case allAttempts:
		return withoutAttempts(node) == withoutAttempts(f.node)
	case allItems:
		return siteOf(withoutAttempts(node)) == siteOf(withoutAttempts(f.node))
	case allSteps:
		return !isHook(node)
	}
	return node == f.node
}

var (
	attempt    = regexp.MustCompile(`\(\d+\)`)
	loopItem   = regexp.MustCompile(`\((\d+):[^()]*\)`)
	stepsGroup = regexp.MustCompile(`\[\d+\]`)
)

func withoutAttempts(node string) string { return attempt.ReplaceAllString(node, "") }

const laterAttempt = "(again)"

// siteOf is the same for all items of a loop, and for all attempts after the first.
func siteOf(node string) string {
	return attempt.ReplaceAllString(strings.ReplaceAll(loopItem.ReplaceAllString(node, ""), "(0)", ""), laterAttempt)
}

// stepsOf lists the steps, tasks and hooks that lead to a node.
func stepsOf(node string) []string {
	return strings.Split(stepsGroup.ReplaceAllString(withoutAttempts(loopItem.ReplaceAllString(node, "")), ""), ".")[1:]
}

func isHook(node string) bool {
	return slices.ContainsFunc(stepsOf(node), func(step string) bool { return step == "onExit" || step == "hooks" })
}

// labelOf is what a user calls a node.
func labelOf(node string) string {
	if steps := stepsOf(node); len(steps) > 0 {
		return strings.Join(steps, ".")
	}
	return "the entrypoint"
}
