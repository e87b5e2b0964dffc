// Package goapi has only a test. It holds the packages that other modules can import to the list in testdata.
package goapi
