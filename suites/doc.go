// Package suites runs the conformance suites from a Go test.
package suites
