package redact

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

var (
	// credentialName matches the name of a header or of a query's parameter that holds a credential.
	credentialName = regexp.MustCompile(`(?i)auth($|[^o]|ori)|token|secret|passw|credential|cookie|signature|^sig$|(^|[-_]|api|access)key$`)
	userInURL      = regexp.MustCompile(`^\w+://([^/?#]*)@`)
)

// inlineCredentials finds those that are written into the URL or the headers of an artifact or of an HTTP template.
func inlineCredentials(object map[string]any) (found []string) {
	for key, value := range format.Within(object) {
		request, isMap := value.(map[string]any)
		if !isMap || !slices.Contains([]string{"http", "git", "artifactory"}, key) {
			continue
		}
		for _, field := range []string{"url", "repo"} {
			address, _ := request[field].(string)
			found = append(found, credentialsInURL(address)...)
		}
		for _, header := range objectsIn(request["headers"]) {
			name, _ := header["name"].(string)
			if text, _ := header["value"].(string); credentialName.MatchString(name) {
				found = append(found, strings.Fields(text)...) // A scheme such as Bearer is too short to count.
			}
		}
	}
	// A short value would be found all over the scenario, and a variable only says where the credential comes from.
	return slices.DeleteFunc(found, func(value string) bool { return len(value) < distinctive || variable.MatchString(value) })
}

var variable = regexp.MustCompile(`\{\{|\}\}|\$\{|^(workflow|inputs|steps|tasks|item)\.`)

func credentialsInURL(address string) (found []string) {
	if user := userInURL.FindStringSubmatch(address); user != nil {
		// The user goes too: alone it is a token, and it makes a short password long enough to find.
		_, password, _ := strings.Cut(user[1], ":")
		found = append(found, user[1], password)
	}
	_, query, _ := strings.Cut(address, "?")
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(pair, "="); credentialName.MatchString(name) {
			found = append(found, value)
		}
	}
	for _, value := range slices.Clone(found) {
		if plain, err := url.QueryUnescape(value); err == nil && plain != value {
			found = append(found, plain, strings.TrimRight(plain, "="))
		}
	}
	return found
}
