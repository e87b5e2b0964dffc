package images

import (
	"fmt"
	"net/url"
	"strings"
)

// MirrorVariable is the environment variable that lists the mirrors.
const MirrorVariable = "WFCONFORM_MIRROR"

// Mirrors maps the start of an address, which is a host and perhaps a path, to what replaces it.
type Mirrors map[string]string

// ParseMirrors reads a list such as "quay.io=mirror.example/quay,github.com=http://mirror.example:8080".
func ParseMirrors(list string) (Mirrors, error) {
	mirrors := Mirrors{}
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(", \t\r\n", r) }) {
		from, to, _ := strings.Cut(entry, "=")
		from, to = strings.TrimRight(withoutScheme(from), "/"), strings.TrimRight(to, "/")
		if address, err := url.Parse("//" + withoutScheme(to)); from == "" || err != nil || address.Hostname() == "" || address.User != nil {
			// The text is not quoted, as it may hold a password.
			return nil, fmt.Errorf("each entry of %s is HOST=MIRROR, such as quay.io=mirror.example/quay, with no user or password", MirrorVariable)
		}
		mirrors[from] = to
	}
	return mirrors, nil
}

func withoutScheme(address string) string {
	if _, rest, has := strings.Cut(address, "://"); has {
		return rest
	}
	return address
}

// Image gives the mirror's name for an image's full name. It starts with a scheme if the mirror was given one.
func (m Mirrors) Image(name string) (string, bool) {
	var longest string
	for from := range m {
		rest, matches := strings.CutPrefix(name, from)
		// A host with a port is another host, whereas a repository is followed by its tag.
		endsThere := rest == "" || rest[0] == '/' || strings.Contains(from, "/") && (rest[0] == ':' || rest[0] == '@')
		if matches && endsThere && len(from) > len(longest) {
			longest = from
		}
	}
	return m[longest] + name[len(longest):], longest != ""
}

// URL gives the address at which to ask. It keeps its scheme, unless the mirror was given one.
func (m Mirrors) URL(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	mirrored, isMirrored := m.Image(rest)
	switch {
	case !isMirrored:
		return address
	case strings.Contains(mirrored, "://"):
		return mirrored
	}
	return scheme + "://" + mirrored
}
