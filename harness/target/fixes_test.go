package target

import (
	"strings"
	"testing"
)

func TestFixesAreTheEndsOfTheRanges(t *testing.T) {
	for _, c := range []struct{ ranges, at, want string }{
		{">=3.6 <3.7.17 || >=4.0 <4.0.8", "v3.6.12", "v3.7.17 v4.0.8"},
		{">=3.6 <3.7.17 || >=4.0 <4.0.8", "v4.0.3-acme.1", "v4.0.8"},
		{">=3.6 <3.7.17 || >=4.0 <4.0.8", "v4.1.2", ""},
		{">=3.6 <3.6.19 || 4.0.0", "v3.6.12", "v3.6.19 v4.0.1"},
		{">=3.6 <=3.7", "v3.6.12", "v3.8.0"},
		{">=3.7.16 <4 || >=4.0.7", "v3.7.16", ""},
		{">=3.6 <3.7;>=3.7", "v3.6.12", ""},
		{">=3.6 <3.7;>=3.7 <4.1", "v3.6.12", "v4.1.0"},
	} {
		target := &Target{Version: c.at}
		for text := range strings.SplitSeq(c.ranges, ";") {
			known := KnownFailure{Scenario: "a"}
			if err := known.Versions.UnmarshalText([]byte(text)); err != nil {
				t.Fatal(err)
			}
			target.KnownFailures = append(target.KnownFailures, known)
		}
		if got := strings.Join(target.Fixes("a"), " "); got != c.want {
			t.Errorf("%s at %s: the fixes are %q, want %q", c.ranges, c.at, got, c.want)
		}
		if versions := target.KnownFailures[0].Versions; versions.Holds("v3.5.0") || versions.Holds(c.at) != (target.KnownFailure("a") != nil) {
			t.Errorf("%s: Holds disagrees with KnownFailure", c.ranges)
		}
	}
}
