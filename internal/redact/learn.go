package redact

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const secretWords = `token|secret|passw(?:or)?d|credentials?|(?:api|access|private)[_.-]?key|client-(?:key|certificate)-data`

// secretName matches ARGO_TOKEN and dbPassword, but not TOKEN_FILE or secretName.
var secretName = regexp.MustCompile(`(?i)(?:` + secretWords + `|[_.-](?:key|pass|pwd|auth)|^auth|authorization)$`)

// shapes find secrets that nobody declared. The group is the secret, and a line is tried only if it holds one of the hints.
var shapes = []struct {
	hints   []string
	pattern *regexp.Regexp
}{
	{[]string{"eyj"}, regexp.MustCompile(`(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)},
	{[]string{"bearer "}, regexp.MustCompile(`Bearer ([\w.~+/=:-]{12,})`)},
	{[]string{"basic "}, regexp.MustCompile(`(?i)authorization\W{1,6}basic ([\w+/=]+)`)},
	{[]string{"@"}, regexp.MustCompile(`://[^\s/:@"]*:([^\s/@"]+)@`)},
	{[]string{"--"}, regexp.MustCompile(`(?i)--[\w-]*(?:` + secretWords + `) ([^\s"'\\-][^\s"'\\]*)`)},
	{
		[]string{"token", "secret", "passw", "credential", "ikey", "skey", "ekey", "_key", "-key", ".key", "-data"},
		// A bare word after a colon is the rest of a sentence, as in "get token: forbidden".
		regexp.MustCompile(`(?i)(?:` + secretWords + `)(?:=\\*["']?([^\s"'\\,;&{\[]+)|\\*["']?: *\\*["']([^\s"'\\]+)|: +([\w.+/=-]*\d[\w.+/=-]*))`),
	},
}

var privateKey = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----(.*?)(?:-----END|$)`)

// Scan learns what looks like a secret in a text: a token, a private key, or the value after a telling name.
func (s *Secrets) Scan(text string) {
	if strings.Contains(text, "PRIVATE KEY-----") {
		for _, match := range privateKey.FindAllStringSubmatch(text, -1) {
			s.Suspect(base64Lines.FindString(strings.ReplaceAll(match[1], `\n`, "\n")))
		}
	}
	for line := range strings.Lines(text) {
		lower := strings.ToLower(line)
		for _, shape := range shapes {
			if slices.ContainsFunc(shape.hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
				for _, match := range shape.pattern.FindAllStringSubmatch(line, -1) {
					s.Suspect(strings.Join(match[1:], ""))
				}
			}
		}
	}
}

var base64Lines = regexp.MustCompile(`(?:\s*[\w+/=]{16,})+(?:\s+[\w+/]+=+)?`)

// Named learns a variable's value if its name says that it is secret.
func (s *Secrets) Named(name, value string) {
	if s.Scan(value); secretName.MatchString(name) {
		s.Suspect(value)
		s.Suspect(strings.TrimPrefix(value, "Bearer "))
	}
}

// Object learns from decoded JSON: all of a Secret, and at any depth a variable, header or parameter with a telling name.
func (s *Secrets) Object(value any) {
	switch value := value.(type) {
	case string:
		s.Scan(value)
	case []any:
		for _, element := range value {
			s.Object(element)
		}
	case map[string]any:
		if value["kind"] == "Secret" {
			s.secret(value)
		}
		name, _ := value["name"].(string)
		if text, isText := value["value"].(string); isText {
			s.Named(name, text)
		}
		for _, inner := range value {
			s.Object(inner)
		}
	}
}

func (s *Secrets) secret(object map[string]any) {
	for _, field := range secretFields {
		values, _ := object[field].(map[string]any)
		for _, value := range values {
			text := fmt.Sprint(value)
			if decoded, err := base64.StdEncoding.DecodeString(text); field == "data" && err == nil {
				text = string(decoded)
			}
			s.Add(text)
			s.Scan(text)
			s.registryLogins(text)
		}
	}
}

// secretFields hold a Secret's values.
var secretFields = []string{"data", "stringData"}

// registryLogins learns the parts of a pull secret, which a runtime may log one by one.
func (s *Secrets) registryLogins(text string) {
	var config struct {
		Auths map[string]struct{ Auth, Password, IdentityToken string }
	}
	_ = json.Unmarshal([]byte(text), &config) // Any other Secret has no logins.
	for _, login := range config.Auths {
		pair, _ := base64.StdEncoding.DecodeString(login.Auth)
		_, password, _ := strings.Cut(string(pair), ":")
		for _, part := range []string{login.Auth, login.Password, login.IdentityToken, password} {
			s.Add(part)
		}
	}
}
