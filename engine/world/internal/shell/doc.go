// Package shell runs sh and bash scripts in a virtual container.
//
// It does not grow. Its builtins and utilities are a closed list, which a test holds: a step that needs
// any other program gets a stub. What is here is mended where a real shell shows it to be wrong.
//
// Parsing and word expansion are mvdan.cc/sh's. Statements are executed here, because that
// module's interpreter joins commands with the host's pipes and free-running goroutines, which
// a virtual clock cannot order, and has no signals.
package shell
