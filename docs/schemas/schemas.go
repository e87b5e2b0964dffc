// Package schemas holds the JSON Schemas for editors, which `make docs` writes.
package schemas

import "embed"

// Files are scenario.json and target.json.
//
//go:embed *.json
var Files embed.FS
