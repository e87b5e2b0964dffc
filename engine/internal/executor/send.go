package executor

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// TaskResult is the WorkflowTaskResult that carries a report. It is named after the pod's UID, so that a pod of
// the same name in a later run never sees it, and it is deleted with the workflow.
type TaskResult struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Metadata   metadata `json:"metadata"`
	Report     Report   `json:"report"`
}

type metadata struct {
	Name            string              `json:"name"`
	OwnerReferences []map[string]string `json:"ownerReferences"`
}

// Sender creates task results through the Kubernetes API.
type Sender struct {
	Client *http.Client
	// Server is the API server's URL.
	Server string
	Token  string
}

// InCluster returns a sender that acts as the pod's service account.
func InCluster() (*Sender, error) {
	const account = "/var/run/secrets/kubernetes.io/serviceaccount"
	token, tokenErr := os.ReadFile(filepath.Join(account, "token"))
	authority, authorityErr := os.ReadFile(filepath.Join(account, "ca.crt"))
	if err := errors.Join(tokenErr, authorityErr); err != nil {
		return nil, fmt.Errorf("a step with outputs needs its service account's token: %w", err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(authority)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}}
	return &Sender{
		Client: &http.Client{Transport: transport, Timeout: 20 * time.Second},
		Server: "https://" + net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT")),
		Token:  strings.TrimSpace(string(token)),
	}, nil
}

// Send stores a pod's report. It tries again after a passing fault, until ctx ends.
func (s *Sender) Send(ctx context.Context, owner Owner, podUID string, report *Report) error {
	const apiVersion = "argoproj.io/v1alpha1"
	body, err := json.Marshal(TaskResult{APIVersion: apiVersion, Kind: "WorkflowTaskResult", Report: *report, Metadata: metadata{
		Name:            podUID,
		OwnerReferences: []map[string]string{{"apiVersion": apiVersion, "kind": "Workflow", "name": owner.Name, "uid": owner.UID}},
	}})
	if err != nil {
		return fmt.Errorf("encoding the outputs: %w", err)
	}
	url := fmt.Sprintf("%s/apis/%s/namespaces/%s/workflowtaskresults", s.Server, apiVersion, owner.Namespace)
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 5*time.Second) {
		again, err := s.post(ctx, url, body)
		if !again {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pause):
		}
	}
}

func (s *Sender) post(ctx context.Context, url string, body []byte) (again bool, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return false, fmt.Errorf("reporting the outputs: %w", err)
	}
	request.Header.Set("Authorization", "Bearer "+s.Token)
	request.Header.Set("Content-Type", "application/json")
	response, err := s.Client.Do(request)
	if err != nil {
		return true, fmt.Errorf("reporting the outputs: %w", err)
	}
	defer func() { _ = response.Body.Close() }() // only read
	code := response.StatusCode
	if code < http.StatusMultipleChoices || code == http.StatusConflict { // a conflict is an earlier try whose reply was lost
		return false, nil
	}
	detail, _ := io.ReadAll(io.LimitReader(response.Body, 1024)) // the status alone will do
	return code == http.StatusTooManyRequests || code >= http.StatusInternalServerError,
		fmt.Errorf("reporting the outputs: %s: %s", response.Status, bytes.TrimSpace(detail))
}
