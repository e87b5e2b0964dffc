package format

import "bytes"

// Limits on input, well above real use: Argo's full CRDs in one file have 12 MB.
const (
	MaxBytes  = 64 << 20
	MaxDepth  = 200
	MaxValues = 1_000_000
	// MaxRecordBytes is for the files that wfconform writes, which grow with a run.
	MaxRecordBytes = 256 << 20
)

func tooLarge(name string, limit int) error {
	return problemAt(Position{File: name}, "the file is larger than the limit of %d MiB", limit>>20)
}

func tooDeep(at Position) Problems {
	return problemAt(at, "nested deeper than the limit of %d levels, or an alias contains itself", MaxDepth)
}

// checkPunctuation refuses a file of millions of tiny values, which would take
// the YAML parser many seconds and gigabytes before anyone could count them.
func checkPunctuation(name string, text []byte) error {
	marks := 0
	for _, mark := range []string{",", "[", "{", "- ", "-\n", ": ", ":\n", "? ", "?\n"} {
		marks += bytes.Count(text, []byte(mark))
	}
	if marks > MaxValues {
		return problemAt(Position{File: name}, "the file has more than the limit of %d values, to judge by its punctuation", MaxValues)
	}
	return nil
}
