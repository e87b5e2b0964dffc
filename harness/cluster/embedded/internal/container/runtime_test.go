//go:build linux

package container

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// A spec that ends exactly where one of the decoder's reads does must leave nothing unread.
func TestASpecOfAnyLengthIsLaunched(t *testing.T) {
	for length := range 2000 {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
		if err != nil {
			t.Fatal(err)
		}
		ours, theirs := os.NewFile(uintptr(pair[0]), "ours"), os.NewFile(uintptr(pair[1]), "theirs")
		go func() {
			_ = json.NewDecoder(theirs).Decode(&Spec{})
			_ = theirs.Close()
		}()
		err = launch(ours, json.NewDecoder(ours), Spec{Hostname: strings.Repeat("x", length)})
		_ = ours.Close()
		if err != nil {
			t.Fatalf("with a host name of %d bytes: %v", length, err)
		}
	}
}
