// Package formats has only tests. They hold every reader to the same rules for files as
// people save them, and open a saved sample of each format.
package formats
