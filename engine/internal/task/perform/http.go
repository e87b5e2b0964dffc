package perform

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/task"
	"github.com/wfconform/wfconform/engine/internal/task/resource"
)

const (
	defaultTimeout = 30 * time.Second
	maxRedirects   = 10
	// maxBodyBytes is the largest response. Its condition sees all of it, and its end is the result.
	maxBodyBytes = 8 << 20
)

// exchange sends the request once, and returns the response's body even if that is no success.
func exchange(t *task.Task, host Host) (string, error) {
	request, err := newRequest(t, host)
	if err != nil {
		return "", err
	}
	timeout := defaultTimeout
	if seconds := t.HTTP.TimeoutSeconds; seconds != nil {
		if *seconds <= 0 {
			return "", fmt.Errorf("timeoutSeconds must be above 0, not %d", *seconds)
		}
		timeout = time.Duration(min(*seconds, math.MaxInt32)) * time.Second
	}
	client := host.Client(timeout, t.HTTP.InsecureSkipVerify)
	client.CheckRedirect = keepSecretsHome(t.HTTP.Headers)
	response, err := client.Do(request)
	if err != nil {
		return "", withoutCredentials(err)
	}
	defer func() { _ = response.Body.Close() }() // only read
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes+1))
	if err != nil {
		return "", fmt.Errorf("reading the response: %w", err)
	} else if len(body) > maxBodyBytes {
		return "", fmt.Errorf("the response is larger than %d MiB", maxBodyBytes>>20)
	}
	return string(body[max(len(body)-executor.MaxOutputBytes+1, 0):]), judge(t.HTTP, response, string(body), host)
}

// withoutCredentials takes the user and the query out of the URL that an error quotes, since it becomes a message and a log.
func withoutCredentials(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		failed.URL = artifact.Location{HTTP: &artifact.HTTP{URL: failed.URL}}.String()
	}
	return err
}

func newRequest(t *task.Task, host Host) (*http.Request, error) {
	body := []byte(t.HTTP.Body)
	if t.HTTP.BodyFrom != nil {
		body = t.HTTP.BodyFrom.Bytes
	}
	request, err := http.NewRequest(t.HTTP.Method, t.HTTP.URL, bytes.NewReader(body))
	if err != nil {
		return nil, withoutCredentials(err)
	} else if request.URL.Scheme != "http" && request.URL.Scheme != "https" {
		return nil, errors.New("the url must start with http:// or https://")
	}
	for _, header := range t.HTTP.Headers {
		if ref := header.ValueFrom.SecretKeyRef; ref != nil {
			if header.Value, err = readSecret(t.Namespace, ref, host); err != nil {
				return nil, fmt.Errorf("the header %s: %w", header.Name, err)
			}
		}
		if strings.EqualFold(header.Name, "Host") {
			request.Host = header.Value
		} else {
			request.Header.Add(header.Name, header.Value)
		}
	}
	return request, nil
}

// readSecret asks the API server, so a step sends only what its service account may read.
func readSecret(namespace string, ref *corev1.SecretKeySelector, host Host) (string, error) {
	cluster, err := host.Cluster()
	if err != nil {
		return "", err
	}
	secret, err := cluster.Get(resource.Ref{GroupVersionKind: corev1.SchemeGroupVersion.WithKind("Secret"), Namespace: namespace, Name: ref.Name})
	if err != nil {
		return "", err
	}
	encoded, found, _ := unstructured.NestedString(secret.Object, "data", ref.Key)
	if !found {
		return "", fmt.Errorf("the Secret %s has no key %s", ref.Name, ref.Key)
	}
	value, err := base64.StdEncoding.DecodeString(encoded)
	return string(value), err
}

// keepSecretsHome follows redirects, but takes no header from a Secret to another server, nor from HTTPS to HTTP.
func keepSecretsHome(headers []api.HTTPHeader) func(*http.Request, []*http.Request) error {
	return func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) >= maxRedirects {
			return fmt.Errorf("stopped after %d redirects", maxRedirects)
		}
		home := earlier[0].URL
		for _, header := range headers {
			if header.ValueFrom.SecretKeyRef != nil && (next.URL.Host != home.Host || home.Scheme == "https" && next.URL.Scheme != "https") {
				next.Header.Del(header.Name)
			}
		}
		return nil
	}
}

func judge(h *api.HTTP, response *http.Response, body string, host Host) error {
	if h.SuccessCondition == "" {
		if response.StatusCode/100 != 2 {
			return fmt.Errorf("the response has the status %d, which is not 2xx", response.StatusCode)
		}
		return nil
	}
	value, err := host.Evaluator().Evaluate(h.SuccessCondition, map[string]any{
		"request":  writtenRequest(h),
		"response": map[string]any{"statusCode": response.StatusCode, "body": body, "headers": map[string][]string(response.Header)},
	})
	switch holds, isBool := value.(bool); {
	case err != nil:
		return fmt.Errorf("successCondition: %w", err)
	case !isBool:
		return fmt.Errorf("successCondition '%s' gives neither true nor false", h.SuccessCondition)
	case !holds:
		return fmt.Errorf("successCondition '%s' is false for the response, whose status is %d", h.SuccessCondition, response.StatusCode)
	}
	return nil
}

// writtenRequest is the request as the template has it, so a condition cannot put a Secret in a message.
func writtenRequest(h *api.HTTP) map[string]any {
	headers := map[string][]string{}
	for _, header := range h.Headers {
		if header.ValueFrom.SecretKeyRef == nil {
			headers[header.Name] = append(headers[header.Name], header.Value)
		}
	}
	var raw []byte
	if h.BodyFrom != nil {
		raw = h.BodyFrom.Bytes
	}
	return map[string]any{"method": h.Method, "url": h.URL, "body": h.Body, "bodyBytes": raw, "headers": headers}
}
