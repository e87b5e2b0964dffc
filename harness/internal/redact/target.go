package redact

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/target"
)

var (
	imageField = regexp.MustCompile(`(?i)images?(\.(repository|registry|name|tag|digest))?$`)
	imageName  = regexp.MustCompile(`^\w[\w./:-]*(@sha256:\w+)?$`)
	reference  = regexp.MustCompile(`\$\{\w+\}`)
	flag       = regexp.MustCompile(`^(--[a-z][a-z0-9.-]*|-[a-zA-Z])(=|$)`)
	subcommand = regexp.MustCompile(`^[a-z]+(-[a-z]+)?$`)
	// plainText has no punctuation but that of names and paths.
	plainText   = regexp.MustCompile(`^[\pL\pN_./:=,* -]*$`)
	quantity    = regexp.MustCompile(`^\d{1,4}(\.\d{1,2})?([numkKMGT]i?|%)?$`)
	smallNumber = regexp.MustCompile(`^v?\d{1,5}$`)
	fieldLike   = regexp.MustCompile(`^[a-zA-Z][a-zA-Z_./-]*\d?$`)
	inBase64    = regexp.MustCompile(`^(Secret/.*\.data|ConfigMap/.*\.binaryData)\.`)
)

// Sharer makes a target fit to be shown. It keeps the structure, and puts a stand-in for each value that may be a secret.
type Sharer struct {
	secrets *Secrets
	public  []string
	// own is the open text of the target, which the rest may repeat.
	own corpus
}

// Share prepares to hide the values of a target and of the copies of its files.
func (s *Secrets) Share(t *target.Target, files []target.File) *Sharer {
	sharer := &Sharer{secrets: s, public: t.Public}
	sharer.own.add(t.Name, t.Vendor, t.Version)
	for _, file := range files {
		walkFile(file, func(value format.Document, at spot) {
			if at.zone == open && !at.isKey && !strings.HasPrefix(at.path, "knownFailures") {
				sharer.own.add(format.WithoutCredentials(value.String()))
			}
		})
	}
	return sharer
}

// File hides values in place, and lists where.
func (s *Sharer) File(file target.File) (places []string) {
	walkFile(file, func(value format.Document, at spot) {
		text := value.String()
		// Decoded, a password gets the same stand-in wherever else it stands.
		decoded, err := base64.StdEncoding.DecodeString(text)
		isEncoded := err == nil && !at.isKey && inBase64.MatchString(at.path)
		if isEncoded {
			text = string(decoded)
		}
		hidden := s.hide(text, at)
		if hidden == text {
			return
		} else if at.zone == open || history.StandIns.MatchString(hidden) {
			places = append(places, file.Name+": "+at.path)
		}
		if isEncoded {
			hidden = base64.StdEncoding.EncodeToString([]byte(hidden))
		}
		value.Fill(func(string) string { return hidden })
	})
	return slices.Compact(places)
}

// Values returns a copy of a chart's, with a stand-in for each that may be a secret.
func (s *Sharer) Values(values map[string]any) map[string]any {
	document, err := format.From(values)
	if err != nil {
		return nil // What was decoded encodes.
	}
	s.File(target.File{Role: target.ChartValues, Documents: []format.Document{document}})
	hidden, _ := document.Value().(map[string]any)
	return hidden
}

func (s *Sharer) hide(value string, at spot) string {
	switch {
	case slices.Contains(s.public, value), at.isKey && at.zone != private, at.isVerb && subcommand.MatchString(value):
		return value
	case at.zone == open && strings.HasPrefix(at.path, "knownFailures") && strings.HasSuffix(at.path, ".reason"):
		return s.secrets.Replace(value)
	case at.zone == open:
		return format.WithoutCredentials(value)
	}
	if name := flag.FindString(value); name != "" && at.isArgument {
		bare := strings.TrimSuffix(name, "=")
		return name + s.hide(value[len(name):], spot{zone: at.zone, flag: bare, isSecret: at.isSecret || secretName.MatchString(bare)})
	}
	if s.isHarmless(value, at) {
		return value
	}
	// A controller's settings are often a YAML file inside a text.
	if inner, err := format.Parse("", []byte(value)); err == nil && len(inner) == 1 && inner[0].IsMapping() && strings.Contains(value, "\n") && !at.isSecret {
		settings := inner[0].Editable().Uncomment()
		walk(settings, spot{zone: at.zone}, func(each format.Document, at spot) {
			// What only looks like YAML may have anything for a key.
			if at.isKey && !fieldLike.MatchString(each.String()) {
				at.zone = private
			}
			each.Fill(func(text string) string { return s.hide(text, at) })
		})
		if text, err := format.Write(settings); err == nil {
			return string(text)
		}
	}
	return s.standIn(value)
}

func (s *Sharer) isHarmless(value string, at spot) bool {
	rest := strings.TrimSpace(reference.ReplaceAllString(value, ""))
	switch {
	case rest == "", slices.Contains([]string{"true", "false"}, strings.ToLower(rest)):
		return true
	case at.isSecret:
		return false
	case smallNumber.MatchString(rest), quantity.MatchString(rest), lengthOfTime.MatchString(rest):
		return true
	case at.zone == guarded && imageField.MatchString(at.path+at.flag) && imageName.MatchString(rest):
		return true
	case at.isVariable:
		return s.own.holds(value) || published().holds(value) && rest != value
	}
	return published().holds(value) || s.isPlain(rest)
}

// isPlain reports a text made of words that wfconform's own files or the open part of the target have, and a few small numbers.
func (s *Sharer) isPlain(text string) bool {
	// Four would be an IP address.
	const mostNumbers = 3
	numbers := 0
	for _, word := range words(text) {
		if smallNumber.MatchString(word) {
			numbers++
		} else if isNumber(word) || !published().hasWord(word) && !s.own.hasWord(word) {
			return false
		}
	}
	return numbers <= mostNumbers && plainText.MatchString(text)
}

func (s *Sharer) standIn(value string) string {
	s.secrets.mutex.Lock()
	defer s.secrets.mutex.Unlock()
	return s.secrets.standIn(value)
}

// Image is as much of the name of an installation's image as is plain. A private registry is the installation's own, and the digest says enough.
func (s *Sharer) Image(reference string) string {
	reference, _, _ = strings.Cut(reference, "@")
	folder, last := "", reference
	if i := strings.LastIndex(reference, "/"); i >= 0 {
		folder, last = reference[:i+1], reference[i+1:]
	}
	if slices.Contains(s.public, reference) {
		return reference
	}
	name, tag, hasTag := strings.Cut(last, ":")
	if !s.isPlain(folder) {
		folder = ""
	}
	if !s.isPlain(name) {
		name = s.standIn(name)
	}
	if hasTag && s.isPlain(tag) {
		name += ":" + tag
	}
	return folder + name
}
