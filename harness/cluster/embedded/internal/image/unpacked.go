//go:build linux

package image

import (
	"os"
	"slices"
	"strconv"
	"strings"

	securejoin "github.com/cyphar/filepath-securejoin"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

// User is whom an image's containers run as, unless their pod says otherwise.
type User struct {
	UID, GID int
	// Name is set if the image gives a name, and no number.
	Name string
}

func unpackedImage(from wire.Image) Image {
	image := Image{Root: container.Root{Base: from.Root}, Entrypoint: from.Entrypoint, Cmd: from.Cmd, Dir: from.Dir, Env: map[string]string{}}
	for _, variable := range from.Env {
		name, value, _ := strings.Cut(variable, "=")
		image.Env[name] = value
	}
	user, group, hasGroup := strings.Cut(from.User, ":")
	account := lookUp(from.Root, "/etc/passwd", user)
	image.User = User{UID: number(user, account[2]), GID: number(account[3])}
	if _, err := strconv.Atoi(user); err != nil {
		image.User.Name = user
	}
	if hasGroup {
		image.User.GID = number(group, lookUp(from.Root, "/etc/group", group)[2])
	}
	return image
}

// lookUp gives at least four fields of the line for a name or an id. They are empty if there is none.
func lookUp(root, file, key string) []string {
	path, _ := securejoin.SecureJoin(root, file)
	text, _ := os.ReadFile(path) // Many an image has no such file.
	for line := range strings.Lines(string(text)) {
		if fields := strings.Split(line, ":"); len(fields) >= 4 && slices.Contains([]string{fields[0], fields[2]}, key) {
			return fields
		}
	}
	return make([]string, 4)
}

// number is the first of the texts that is one, or else 0.
func number(texts ...string) int {
	for _, text := range texts {
		if n, err := strconv.Atoi(text); err == nil {
			return n
		}
	}
	return 0
}
