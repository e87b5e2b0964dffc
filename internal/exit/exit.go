// Package exit holds the exit statuses that every command shares.
package exit

import "strconv"

// Code is an error that sets the exit status. The command has already said why.
type Code int

const (
	// Failed means that there is an answer, and it is no.
	Failed Code = 1
	// NoAnswer means bad input, no cluster, or nothing judged.
	NoAnswer Code = 2
)

func (c Code) Error() string { return "exit status " + strconv.Itoa(int(c)) }
