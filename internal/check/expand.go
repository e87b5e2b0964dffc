package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/internal/check/standin"
)

// expand adds the paths that part from a play wherever it has come to something new.
func (w *walk) expand(p *play) {
	if p.words == nil {
		w.fromStart(p)
	}
	if p.setting.kind != alone {
		return
	}
	if p.locks != nil && p.interrupt == nil && w.isNew(append([]string{"locks"}, p.locks...)...) {
		w.contend(p.Path, "other workflows hold its locks", setting{kind: locksTaken, locks: p.locks})
	}
	for _, r := range p.runs {
		// A later round of a recursion counts only for a step that no earlier one had.
		isNewStep := w.isNew("step", fmt.Sprint(p.callees.originOf(r.node), p.callees.originOf(r.pod)))
		if !isNewStep && p.callees.depthOf(r.node) > 0 || !w.isNew(siteOf(r.node), r.halt) {
			continue
		}
		switch {
		case r.halt != "":
			if r.leaf != nil {
				w.later = append(w.later, p.befall(labelOf(r.node)+" fails once", fails, onePod, r.node))
			}
		case p.interrupt != nil:
		case strings.Contains(siteOf(r.node), laterAttempt):
			w.interruptAt(p.Path, r)
		default:
			w.chooseOutputs(p.Path, r)
			w.disturb(p.Path, r)
			w.interruptAt(p.Path, r)
		}
	}
	w.followUp(p)
}

// fromStart adds the paths that concern the workflow as a whole.
func (w *walk) fromStart(p *play) {
	for _, name := range slices.Sorted(maps.Keys(w.bundle.Parameters)) {
		for _, value := range w.otherChoices(standin.Parameter(name), w.bundle.Parameters[name]) {
			w.branch(p.then(fmt.Sprintf("the parameter %s is %s", name, shown(value)), func(p *Path) { p.parameters[name] = value }))
		}
	}
	if len(p.runs) > 1 {
		w.later = append(w.later, p.befall("every step fails", fails, allSteps, ""))
	}
	w.later = append(w.later, p.within("the controller's parallelism holds it back", setting{kind: noTurn}))
	if w.bundle.Mentions("memoize") {
		w.later = append(w.later, p.within("an earlier run has filled the cache", setting{kind: cacheFilled}))
	}
	if claims := w.bundle.Claims(); claims > 0 {
		w.contend(p.Path, "the quota has no room for its claims", setting{kind: underQuota})
		if claims > 1 {
			w.later = append(w.later, p.within("the quota has room for only some of its claims", setting{kind: underQuota, claims: claims - 1}))
		}
		full := p.within("its claims fill the quota", setting{kind: underQuota, claims: claims, lasts: true})
		w.later = append(w.later, full.befall("every step fails", fails, allSteps, "").followedBy("it is retried", sequel{verb: retry}))
	}
}

func (p Path) within(words string, s setting) Path {
	return p.then(words, func(p *Path) { p.setting = s })
}

func (p Path) followedBy(words string, s sequel) Path {
	return p.then(words, func(p *Path) { p.sequel = s })
}

// contend lets the workflow wait for something: for a while, or until it is ended.
func (w *walk) contend(path Path, words string, s setting) {
	w.later = append(w.later, path.within(words, s))
	s.lasts = true
	for _, verb := range []string{stop, terminate} {
		w.later = append(w.later, path.within(words, s).then("it is "+done[verb], func(p *Path) { p.interrupt = &interrupt{verbs: []string{verb}} }))
	}
	if w.bundle.HasDeadline() {
		w.later = append(w.later, path.within(words+" until its deadline", s))
	}
}

var done = map[string]string{stop: "stopped", terminate: "terminated"}

func (w *walk) otherChoices(key standin.Key, usual string) []string {
	if choices := w.bundle.Values.Choices(key); len(choices) > 1 {
		return slices.DeleteFunc(slices.Clone(choices), func(value string) bool { return value == usual })
	}
	return nil
}

func shown(value string) string {
	if value == standin.EmptyList {
		return "an empty list"
	}
	return fmt.Sprintf("%q", value)
}

func (w *walk) chooseOutputs(path Path, r *run) {
	usual := r.supplied
	if r.leaf != nil {
		usual = maps.Clone(r.stub.Outputs)
		if r.stub.Result != nil {
			usual[""] = *r.stub.Result
		}
	}
	for _, name := range slices.Sorted(maps.Keys(usual)) {
		key, what := standin.Parameter(name), "the output "+name
		if name == "" {
			key, what = standin.Result(r.leaf.Name), "the result"
		}
		for _, value := range w.otherChoices(key, usual[name]) {
			w.branch(path.then(fmt.Sprintf("%s of %s is %s", what, labelOf(r.node), shown(value)), func(p *Path) { p.outputs[output{withoutAttempts(r.node), name}] = value }))
		}
	}
}

// disturb adds the ways in which a pod can go wrong.
func (w *walk) disturb(path Path, r *run) {
	if r.leaf == nil {
		return
	}
	label := labelOf(r.node)
	add := func(isWorthIt bool, words string, kind fateKind, reach reach, node string) {
		if isWorthIt {
			longer := path.befall(fmt.Sprintf(words, label), kind, reach, node)
			longer.fates[len(path.fates)].leaf = r.leaf
			w.later = append(w.later, longer)
		}
	}
	hasOutputs := len(r.leaf.Outputs)+len(r.leaf.Files) > 0
	if attempt.MatchString(r.node) {
		w.branch(path.befall(label+" fails once", fails, onePod, r.node))
	}
	w.branch(path.befall(label+" fails", fails, allAttempts, r.node))
	add(true, "%s ends as Error", errs, allAttempts, r.node)
	add(loopItem.MatchString(r.node), "every item of %s fails", fails, allItems, r.node)
	add(hasOutputs, "%s writes its outputs and fails", failsLate, allAttempts, r.node)
	add(hasOutputs, "%s succeeds without writing its outputs", staysMute, allAttempts, r.node)
	// Without these, the order in which steps end decides nothing.
	add(!r.leaf.Daemon && w.bundle.Mentions("hooks", "onExit", "parallelism", "memoize", "daemon", "globalName", "failFast"), "%s is slow", isSlow, onePod, r.node)
	add(!r.leaf.Task && (r.isLimited || w.bundle.Mentions("pendingTimeout")), "no node has room for %s", isStuck, allAttempts, r.pod)
	add(!r.leaf.Task && w.isNew("vanishes"), "the pod of %s vanishes", vanishes, onePod, r.pod)
}

// interruptAt adds the ways in which a workflow can be ended while a node runs.
func (w *walk) interruptAt(path Path, r *run) {
	if r.leaf != nil && r.leaf.Daemon {
		return
	}
	label := labelOf(r.node)
	isAgain := strings.Contains(siteOf(r.node), laterAttempt)
	if isAgain {
		label = "the next attempt of " + label
	}
	add := func(words string, kind fateKind, verbs ...string) {
		longer := path.befall(words, kind, onePod, r.node)
		if verbs != nil {
			longer.interrupt = &interrupt{r.node, verbs}
		}
		w.later = append(w.later, longer)
	}
	for _, verb := range []string{stop, terminate} {
		kind := overruns
		if verb == stop && r.leaf != nil && slices.Contains(stepsOf(r.node), "onExit") {
			kind = isSlow // A stop spares it, so it must end by itself.
		}
		add(fmt.Sprintf("it is %s while %s runs", done[verb], label), kind, verb)
	}
	if r.isLimited || w.bundle.HasDeadline() {
		add(label+" runs past its time limit", overruns)
	}
	isProgram := r.leaf != nil && !r.leaf.Task
	if isProgram && isAgain && r.isLimited {
		add(label+" runs past its time limit and ignores SIGTERM", isStubborn)
	}
	if isProgram && w.isNew("stubborn") {
		add("it is terminated while "+label+" runs and ignores SIGTERM", isStubborn, terminate)
	}
	if w.isNew("suspended") {
		add("it is suspended and stopped while "+label+" runs", overruns, suspend, stop)
		if w.bundle.HasDeadline() {
			add("it is suspended until its deadline while "+label+" runs", overruns, suspend)
		}
	}
}

// followUp adds what a user does about a run that did not succeed, once for each set of steps that it can leave unsuccessful.
func (w *walk) followUp(p *play) {
	if !p.phase.Unsuccessful() || len(p.runs) == 0 || p.interrupt != nil && !slices.Equal(p.interrupt.verbs, []string{stop}) {
		return
	}
	var state []string
	for _, r := range p.runs {
		isLeft := r.leaf == nil && r.fate == overruns || r.fate != succeeds && r.fate != isSlow
		state = append(state, fmt.Sprint(r.node, isLeft, r.fate == failsLate && len(r.leaf.Files) > 0))
	}
	// A pod that erred or was stopped is retried like one that failed.
	if slices.ContainsFunc(p.runs, func(r *run) bool { return r.leaf != nil && r.fate > failsLate && r.fate != staysMute }) || !w.isNew(state...) {
		return
	}
	w.later = append(w.later, p.followedBy("it is retried", sequel{verb: retry}), p.followedBy("it is resubmitted with --memoized", sequel{verb: resubmit}))
	if words, parameters := w.otherParameter(p); parameters != nil {
		w.later = append(w.later, p.followedBy(words, sequel{retry, parameters}))
	}
}

// otherParameter changes a list if there is one, and otherwise a text that steers nothing.
// Failing both it gives a parameter the value that it has, as another might skip the very steps that are to run again.
func (w *walk) otherParameter(p *play) (words string, parameters map[string]string) {
	best := 0
	for _, name := range slices.Sorted(maps.Keys(w.bundle.Parameters)) {
		value, isChosen := p.parameters[name]
		if !isChosen {
			value = w.bundle.Parameters[name]
		}
		key := standin.Parameter(name)
		rank, which := 1, "the same"
		if others := w.otherChoices(key, value); slices.Contains(others, standin.EmptyList) && len(others) > 1 {
			rank, which, value = 3, "another", others[0]
		} else if !w.bundle.Values.IsRead(key) {
			rank, which, value = 2, "another", value+"2"
		}
		if rank > best {
			best, words, parameters = rank, fmt.Sprintf("it is retried with -p and %s value for %s", which, name), map[string]string{name: value}
		}
	}
	return words, parameters
}
