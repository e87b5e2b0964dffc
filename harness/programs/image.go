package programs

// Image is a container image. With only a name, it is one that exists already.
type Image struct {
	// Name is the reference that pods use, such as "example.test/executor:local".
	Name string `json:"name"`
	// Files maps an absolute path in the image to a file on this machine.
	// Programs must be statically linked: the image holds nothing else.
	Files map[string]string `json:"files"`
	// Entrypoint is what a container without a command runs. Default: none.
	Entrypoint []string `json:"entrypoint,omitempty"`
	// From is an image to load under Name. Beside Files, it is used only if the run has no engine folder.
	From string `json:"from,omitempty"`
	// Archive is a file of "docker save", or an OCI layout, that holds the image. Without a Name, all its images are loaded.
	Archive string `json:"archive,omitempty"`
	// Cached is its folder in the cache of images, once it has been fetched. It then has no Files.
	Cached string `json:"-"`
}
