package format

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"
)

const digestPrefix = "sha256:"

// Digest identifies some texts, whichever line ends a checkout gave them.
func Digest(texts ...[]byte) string {
	hash := sha256.New()
	for _, text := range texts {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		_, _ = fmt.Fprintf(hash, "%d:%s", len(text), text)
	}
	return fmt.Sprintf("%s%x", digestPrefix, hash.Sum(nil))
}

// ShortDigest is enough of a digest to tell two apart by eye.
func ShortDigest(digest string) string {
	return fmt.Sprintf("%.12s", strings.TrimPrefix(digest, digestPrefix))
}
