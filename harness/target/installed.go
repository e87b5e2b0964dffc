package target

// Installed names what a run has fetched to install the engine.
type Installed struct {
	// Images leaves out those that are made of local files.
	Images []InstalledImage
	// Chart is nil unless the engine comes from one.
	Chart *InstalledChart
}

// InstalledImage is an image under the name that it is published by.
type InstalledImage struct {
	Name string
	// Digest is the registry's. For an image from an archive or a container engine it is the image's id.
	Digest string
}

// InstalledChart is a Helm chart, and the values that it was given.
type InstalledChart struct {
	Name, Version, AppVersion string
	// Source is its repository or address, and empty for a local chart.
	Source string
	Digest string
	// Values are the target's, merged. They may hold secrets. Nil means the chart's defaults.
	Values map[string]any
}
