package target

import "io/fs"

// BuiltInFiles holds the built-in targets and their manifests.
func BuiltInFiles() fs.FS { return builtin }
