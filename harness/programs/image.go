package programs

// Image is a container image made of local files, so that no registry is needed.
type Image struct {
	// Name is the reference that pods use, such as "example.test/executor:local".
	Name string `json:"name"`
	// Files maps an absolute path in the image to a file on this machine.
	// Programs must be statically linked: the image holds nothing else.
	Files map[string]string `json:"files"`
	// Entrypoint is what a container without a command runs. Default: none.
	Entrypoint []string `json:"entrypoint,omitempty"`
}
