// Package harness plays scenarios against a workflow engine, and judges them.
//
// A [Driver] takes options and gives back results. It starts a cluster and the engine once, and then plays any
// number of batches. It has no flags, prints nothing and writes no report. Whatever it returns has the
// installation's secrets hidden. To run the conformance suite from a Go test, use package suites instead.
//
// The packages below this one are the stages through which a scenario passes:
//
//	scenario, target   what to play, and against which engine
//	cluster            where
//	play               takes the steps
//	history            records all that happened
//	judge              gives the verdict, from the scenario and the history alone
//	results            what the driver gives back
package harness
