// Package spec is for the tests that a scenario file cannot express. A spec is written in Go, much as one for Ginkgo is:
//
//	Describe("acme",
//		It("exit-code", "A step's exit code is kept", Given{Manifests: heldStep}, func(p *Play) {
//			p.Submit()
//			p.Finish("$wf", 42)
//			p.AwaitEnd()
//			p.Expect(p.Node("$wf").Outputs.ExitCode).To(Equal(new("42")))
//		}),
//	)
//
// It becomes a scenario like any other: it is selected, played beside the rest, held to the invariants, and reported with
// its evidence. The built-in ones are in package suites, whose Options take yours.
//
// # What a body must keep to
//
// A body may be run several times, and at once. Let it share nothing, and call its [Play] from its own goroutine only.
// Assert with [Play.Expect], as Gomega's own Expect and Ginkgo's Fail serve one spec at a time.
//
// Time passes only inside the steps of a Play, and may be virtual. Wait with [Play.Wait] and [Play.Eventually], never by the clock.
// State a bound on time with matchers.HaveTiming, which scales it and allows for lag.
//
// # Who is blamed
//
// A failed assertion, or a wait for something that never comes, ends the body and counts against the engine, unless lag or
// the cluster explains it. A slip of the spec's own makes the play inconclusive: a panic, a step that is not declared, a node
// that the manifests cannot have, a matcher that cannot judge its value, or no assertion at all.
package spec
