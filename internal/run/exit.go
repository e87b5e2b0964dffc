package run

import "strconv"

// Exit is an error that sets the exit status. The command has already said why.
type Exit int

const (
	// Failed means that there is an answer, and it is no.
	Failed Exit = 1
	// NoAnswer means bad input, no cluster, or nothing judged.
	NoAnswer Exit = 2
)

func (c Exit) Error() string { return "exit status " + strconv.Itoa(int(c)) }
