// Package digest identifies the files that a report rests on.
package digest

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario"
)

const prefix = "sha256:"

// Of identifies some texts, whichever line ends a checkout gave them.
func Of(texts ...[]byte) string {
	hash := sha256.New()
	for _, text := range texts {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		_, _ = fmt.Fprintf(hash, "%d:%s", len(text), text)
	}
	return fmt.Sprintf("%s%x", prefix, hash.Sum(nil))
}

// Short is enough of a digest to tell two apart by eye.
func Short(digest string) string {
	return fmt.Sprintf("%.12s", strings.TrimPrefix(digest, prefix))
}

// OfSuite identifies a suite by the ids and the files of its scenarios.
func OfSuite(suite []*scenario.Scenario) string {
	var texts [][]byte
	for _, s := range suite {
		texts = append(texts, []byte(s.ID), s.Source)
	}
	return Of(texts...)
}
