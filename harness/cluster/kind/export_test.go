package kind

// Named stands in for the chance that a made-up name is taken.
func Named(name string) Options { return Options{name: name} }
