package spec

import "github.com/wfconform/wfconform/harness/scenario"

// WriteFault disturbs the engine's writes of one kind, to scenario.Workflows or scenario.Pods. Name it with [As].
// [OnNode], [ToPhase] and [Times] narrow it.
func (p *Play) WriteFault(do scenario.WriteEffect, verb scenario.WriteVerb, of string, options ...Option) {
	p.take("writeFault", fields{"do": do, "verb": verb, "of": of}, options)
}

// WatchFault disturbs the engine's watches of a resource. Name it with [As]. A delay needs [Lasting].
func (p *Play) WatchFault(do scenario.WatchEffect, of string, options ...Option) {
	p.take("watchFault", fields{"do": do, "of": of}, options)
}

// Lift ends a fault, and lets what it held go on.
func (p *Play) Lift(fault string, options ...Option) { p.take("lift", fields{"fault": fault}, options) }

// Deliver lets a held watch catch up with an earlier mark, and holds what came after.
func (p *Play) Deliver(fault, upTo string, options ...Option) {
	p.take("deliver", fields{"fault": fault, "upTo": upTo}, options)
}

// StopEngine kills the controller.
func (p *Play) StopEngine(options ...Option) { p.take("stopEngine", fields{}, options) }

// StartEngine starts the controller that StopEngine killed.
func (p *Play) StartEngine(options ...Option) { p.take("startEngine", fields{}, options) }

// RestartEngine kills the controller, and starts it again.
func (p *Play) RestartEngine(options ...Option) { p.take("restartEngine", fields{}, options) }

// FailPull keeps the image of a container that has yet to start from being pulled, until the fault is lifted.
func (p *Play) FailPull(node string, options ...Option) {
	p.take("failPull", fields{"node": node}, options)
}

// KillContainer kills a container of a node's pod, once it runs.
func (p *Play) KillContainer(node string, options ...Option) {
	p.take("killContainer", fields{"node": node}, options)
}

// LoseNode has the cluster lose the machine that runs a node's pod.
func (p *Play) LoseNode(node string, options ...Option) {
	p.take("loseNode", fields{"node": node}, options)
}

// NodePressure has the machine evict a node's pod.
func (p *Play) NodePressure(node string, options ...Option) {
	p.take("nodePressure", fields{"node": node}, options)
}
