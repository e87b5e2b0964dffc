// Package executor is the program that runs inside the reference engine's pods, on Linux.
// It is apart from the engine's package because every pod starts it, so it links only the standard library.
package executor
