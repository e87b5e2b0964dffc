package artifact

// Archive says how a file or a folder is packed. An output's default is a gzipped tar.
type Archive struct {
	Tar  *Tar      `json:"tar,omitempty"`
	Zip  *struct{} `json:"zip,omitempty"`
	None *struct{} `json:"none,omitempty"`
}

// Tar is a gzipped tar.
type Tar struct {
	CompressionLevel *int `json:"compressionLevel,omitempty"`
}
