package utility

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestTheListOfUtilitiesIsClosed(t *testing.T) {
	closed := strings.Fields(`[ base64 basename busybox cat chmod chown cp cut date dirname echo egrep env expr false grep head hostname kill ls
		md5sum mkdir mkfifo mktemp mv nohup printenv printf pwd rev rm rmdir sed seq sha256sum sleep sort sync tac tail tee test timeout touch tr true
		uniq usleep wc which xargs yes`)
	if got := slices.Sorted(maps.Keys(utilities)); !slices.Equal(got, closed) {
		t.Errorf("the utilities are %s.\nThe virtual shell does not grow: give the step a stub instead", got)
	}
}
