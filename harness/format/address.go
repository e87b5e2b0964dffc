package format

import "regexp"

// A URL may carry either to let its bearer in. A password with a bare slash is known by what cannot be a port.
var (
	urlLogin = regexp.MustCompile(`://([^/\s]*|[^/\s:\[]*:\d*[^\d/\s]\S*)@`)
	urlQuery = regexp.MustCompile(`(://[^\s?]*)\?(\S*[^\s":])`)
)

// WithoutCredentials takes the user, the password and the query out of any address in a text.
func WithoutCredentials(text string) string {
	return urlQuery.ReplaceAllString(urlLogin.ReplaceAllString(text, "://"), "$1")
}

// Credentials returns what WithoutCredentials takes out of an address, as it is written there.
func Credentials(address string) (login, query string) {
	if match := urlLogin.FindStringSubmatch(address); match != nil {
		login = match[1]
	}
	if match := urlQuery.FindStringSubmatch(urlLogin.ReplaceAllString(address, "://")); match != nil {
		query = match[2]
	}
	return login, query
}
