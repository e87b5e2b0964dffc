package suites

// RunTree lets the repository's own test bring the simulated cluster, which Run cannot have.
var RunTree = runTree
