package scenario

import (
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// faultChecker follows the faults in force from step to step. One that is never ended would hang a sound engine.
type faultChecker struct {
	*checker
	inForce map[string]placedStep
	marked  []string
	// down is where the engine was stopped, until it is started.
	down *format.Document
}

type placedStep struct {
	Step
	at format.Document
}

func (c *checker) checkFaults(steps format.Document) {
	f := &faultChecker{checker: c, inForce: map[string]placedStep{}}
	for i, step := range c.Steps {
		if subjects := step.subjects(); len(subjects) == 1 {
			f.follow(placedStep{step, steps.Item(i)}, subjects[0].As)
			f.marked = append(f.marked, subjects[0].As)
		}
	}
	// A spec in Go is checked step by step, and may yet end its faults.
	if c.Go != nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(f.inForce)) {
		if open := f.inForce[name]; open.needsLift() {
			c.fail(open.at, "no later step lifts the fault %q", name)
		}
	}
	if f.down != nil {
		c.fail(*f.down, "no later step starts the engine")
	}
	if len(c.Needs()) > 0 && c.Core() {
		c.fail(steps, "a scenario that orders a fault cannot be core: give it a feature, such as `faults`")
	}
}

func (s Step) needsLift() bool {
	if write := s.WriteFault; write != nil {
		return write.Holds() || write.Do == ApplyLate || write.Times == 0
	}
	return s.WatchFault != nil && s.WatchFault.Do == HoldWatch || s.StoreFault != nil && s.StoreFault.Do == HoldRequest
}

func (f *faultChecker) follow(step placedStep, name string) {
	switch {
	case step.WriteFault != nil:
		f.checkWriteFault(step.WriteFault, step.at.At("writeFault"))
	case step.WatchFault != nil:
		f.checkWatchFault(step.WatchFault, step.at.At("watchFault"))
	case step.StoreFault != nil:
		f.checkStoreFault(step.StoreFault, step.at.At("storeFault"))
	case step.Lift != nil:
		f.find(step.Lift.Fault, step.at.At("lift", "fault"))
		delete(f.inForce, step.Lift.Fault)
	case step.Deliver != nil:
		f.checkDeliver(step.Deliver, step.at.At("deliver"))
	case step.StartEngine != nil && f.down == nil:
		f.fail(step.at, "no earlier step has stopped the engine")
	case step.StartEngine != nil:
		f.down = nil
	case step.needs() == Restarts && f.down != nil:
		f.fail(step.at, "the engine is stopped already")
	case step.StopEngine != nil:
		f.down = &step.at
	default:
		f.checkPodFault(step)
	}
	lasts := step.WriteFault != nil || step.StoreFault != nil || step.FailPull != nil || step.WatchFault != nil && step.WatchFault.Lasts()
	if lasts && name != "" {
		f.inForce[name] = step
	} else if step.needsLift() {
		f.fail(step.at, "this fault lasts until it is lifted, so name it with `as`")
	}
}

func (f *faultChecker) find(name string, at format.Document) (Step, bool) {
	found, isInForce := f.inForce[name]
	if !isInForce {
		f.fail(at, "no fault named %q is in force%s", name, format.Suggest(name, slices.Collect(maps.Keys(f.inForce))))
	}
	return found.Step, isInForce
}

func oneOf[T ~string](c *checker, value T, at format.Document, key string, known ...T) {
	if !slices.Contains(known, value) {
		c.fail(at.At(key), "`%s` is one of %v, not %q", key, known, string(value))
	}
}

func (f *faultChecker) checkWriteFault(fault *WriteFault, at format.Document) {
	oneOf(f.checker, fault.Do, at, "do", HoldWrite, HoldReply, Conflict, OverQuota, Throttle, ServerError, TimeOut, DropReply, ApplyLate)
	oneOf(f.checker, fault.Verb, at, "verb", Create, Update, Delete)
	oneOf(f.checker, fault.Of, at, "of", Workflows, Pods, Claims, Budgets)
	updatesWorkflow := fault.Of == Workflows && fault.Verb == Update
	switch {
	case fault.Of == Workflows && fault.Verb == Create && !slices.Contains(f.StartedAliases(), fault.Alias()):
		f.fail(at, "it is the user who creates a Workflow, and a fault touches only the engine's writes")
	case fault.Do == OverQuota && fault.Verb != Create:
		f.fail(at, "a quota refuses only a create")
	case fault.Phase != "" && !updatesWorkflow, fault.Node != "" && fault.Of != Pods && !updatesWorkflow:
		f.fail(at, "`phase` is for an update of the Workflow, and `node` for that or for pods")
	case fault.Times < 0:
		f.fail(at.At("times"), "times cannot be negative")
	case fault.Node == "":
		f.checkPhase(fault.Phase, workflowPhases, at.At("phase"))
	default:
		f.checkPhase(fault.Phase, nodePhases, at.At("phase"))
	}
}

func (f *faultChecker) checkWatchFault(fault *WatchFault, at format.Document) {
	oneOf(f.checker, fault.Do, at, "do", HoldWatch, Delay, Cut, Expire)
	if !aliasPattern.MatchString(fault.Of) {
		f.fail(at, "watchFault needs `of`: a resource's plural name, such as workflows or pods")
	}
	if (fault.Do == Delay) != (fault.By > 0) {
		f.fail(at, "a delay needs `by`, and nothing else takes it")
	}
	for name, earlier := range f.inForce {
		if earlier.WatchFault == nil || earlier.WatchFault.Of != fault.Of {
			continue
		}
		if delete(f.inForce, name); fault.Lasts() {
			f.fail(at, "the fault %q is still in force on that watch", name)
		}
	}
}

func (f *faultChecker) checkDeliver(deliver *Deliver, at format.Document) {
	if held, found := f.find(deliver.Fault, at.At("fault")); found {
		if watch := held.WatchFault; watch == nil || watch.Do != HoldWatch || watch.Of != Workflows && watch.Of != Pods {
			f.fail(at.At("fault"), "deliver is for a held watch of workflows or pods")
		}
	}
	if deliver.UpTo == "" || !slices.Contains(f.marked, deliver.UpTo) {
		f.fail(at.At("upTo"), "no earlier step marks %q%s", deliver.UpTo, format.Suggest(deliver.UpTo, f.marked))
	}
}

func (f *faultChecker) checkPodFault(step placedStep) {
	for key, fault := range step.podFaults() {
		switch {
		case fault == nil:
		case fault.Node == "":
			f.fail(step.at, "%s needs a node", key)
		case fault.Container != "" && step.KillContainer == nil && step.FailPull == nil:
			f.fail(step.at.At(key, "container"), "%s befalls the whole pod, and takes no container", key)
		}
	}
}

// checkFired is for a point such as `fired(held)`.
func (c *checker) checkFired(point timing.Point, at format.Document) {
	var names []string
	for _, step := range c.Steps {
		if subjects := step.subjects(); (step.needs() != "" || step.StoreFault != nil) && len(subjects) == 1 {
			names = append(names, subjects[0].As)
		}
	}
	if !slices.Contains(names, point.Of) {
		c.fail(at, "no fault is named %q%s", point.Of, format.Suggest(point.Of, names))
	}
}
