package artifact

import "path"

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

// IsNone reports whether the content is kept as it is. Nil is the default.
func (a *Archive) IsNone() bool { return a != nil && a.None != nil }

func (a *Archive) isTar() bool { return a != nil && a.Tar != nil && a.None == nil }

// IsZip reports whether the content is packed as a zip.
func (a *Archive) IsZip() bool { return a != nil && a.Zip != nil && a.Tar == nil && a.None == nil }

// FileName is the last part of the key of an output that names none.
func (a *Archive) FileName(name, localPath string) string {
	switch {
	case a.IsNone():
		return path.Base(localPath)
	case a.IsZip():
		return name + ".zip"
	}
	return name + ".tgz"
}
