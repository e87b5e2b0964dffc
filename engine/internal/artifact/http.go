package artifact

import (
	"fmt"
	"net/http"
)

// Header returns the headers of a request for the artifact, with its credentials.
func (h *HTTP) Header(secrets Secrets) (http.Header, error) {
	request := http.Request{Header: http.Header{}}
	for _, header := range h.Headers {
		request.Header.Add(header.Name, header.Value)
	}
	if h.Auth == nil || h.Auth.BasicAuth.UsernameSecret == nil || h.Auth.BasicAuth.PasswordSecret == nil {
		return request.Header, nil
	}
	user, err := secrets(*h.Auth.BasicAuth.UsernameSecret)
	if err != nil {
		return nil, err
	}
	password, err := secrets(*h.Auth.BasicAuth.PasswordSecret)
	request.SetBasicAuth(user, password)
	return request.Header, err
}

// CheckStatus turns the status of a reply into an error, unless it is a success.
func CheckStatus(method string, status int) error {
	switch {
	case status == http.StatusNotFound && method == http.MethodGet:
		return ErrNotFound
	case status < http.StatusOK || status >= http.StatusMultipleChoices:
		return fmt.Errorf("the server answered %d %s", status, http.StatusText(status))
	}
	return nil
}
