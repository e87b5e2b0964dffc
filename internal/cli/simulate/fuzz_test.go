package simulate

import (
	"reflect"
	"testing"
)

// FuzzFlags holds that an action is shown as it can be typed again, and that a stub's setting may be repeated.
func FuzzFlags(f *testing.F) {
	for _, seed := range []string{"5s retry -p a=b c --restart-successful --node-field-selector=name=x", "1 stop --message=-p  --node-field-selector a", "a(0:x.y).outputs.p=1", "b.duration=9", "c.oom"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if timed, err := parseAction(text); err == nil {
			again, err := parseAction(timed.at.String() + " " + timed.text)
			if err != nil || again.at != timed.at || again.verb != timed.verb || !reflect.DeepEqual(again.options, timed.options) {
				t.Errorf("%+v reads back as %+v (%v)", timed, again, err)
			}
		}
		once, err := ParseStubs([]string{text})
		if twice, _ := ParseStubs([]string{text, text}); err == nil && (len(once) != 1 || !reflect.DeepEqual(once, twice)) {
			t.Errorf("once it is %+v, and twice %+v", once, twice)
		}
	})
}
