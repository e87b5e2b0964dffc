package redact_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/internal/redact"
)

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestAKnownSecretIsHiddenInEverySpelling(t *testing.T) {
	const secret = `pl<nted "é" \ value&`
	var secrets redact.Secrets
	secrets.Add(secret + "\n")
	g := gomega.NewWithT(t)
	once, _ := json.Marshal(secret)
	twice, _ := json.Marshal(string(once))
	for _, spelling := range []string{secret, string(once), string(twice), fmt.Sprintf("%q", secret), url.QueryEscape(secret), encoded(secret + "\n")} {
		g.Expect(secrets.Replace("a" + spelling + "b")).To(gomega.MatchRegexp(`^a["\\]*redacted-001["\\]*b$`))
	}
	for _, prefix := range []string{"", "a", "ab"} {
		g.Expect(secrets.Replace(encoded(prefix + secret + " and more"))).To(gomega.ContainSubstring("redacted-001"))
	}
}

func TestAShortSecretIsHiddenOnlyAsAWord(t *testing.T) {
	var secrets redact.Secrets
	secrets.Add("2026")
	secrets.Add("1")
	gomega.NewWithT(t).Expect(secrets.Replace(`pin 2026, "a\n2026", exit 1 on 2026-01-02 after 120260`)).
		To(gomega.Equal(`pin redacted-001, "a\nredacted-001", exit 1 on 2026-01-02 after 120260`))
}

func TestUndeclaredSecretsAreFoundByTheirForm(t *testing.T) {
	const planted = "pl4ntedValue0123456789"
	for _, form := range []string{
		"eyJhbGciOiJSUzI1NiJ9.%s.c2ln", "Authorization: Bearer %s", `"Authorization":["Basic %s"]`, "postgres://user:%s@db/x",
		"cli --auth-token %s retry", "cli --token=%s", "ARGO_TOKEN=%s", `{"password":"%s"}`, `msg="{\"apiKey\": \"%s\"}"`, `secret="%s"`,
		"    token: %s", "    client-key-data: %s", "-----BEGIN EC PRIVATE KEY-----\n%s\n-----END EC PRIVATE KEY-----",
		`key="-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----"`,
	} {
		if hidden := new(redact.Secrets).Hide(fmt.Sprintf(form, planted)); strings.Contains(hidden, planted) {
			t.Errorf("%s is not hidden", hidden)
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		`failed to get token: forbidden by policy`, `secret "db-login" not found`, `key=wfconform/retry-abcdefg`, `TOKEN_FILE=/var/run/token`,
		`{"secretName":"registry-login","automountServiceAccountToken":false}`, `token={{inputs.parameters.token}}`, `--token $ARGO_TOKEN`,
		`wfconform run --focus '^a/secret$' --cluster simulated`, "https://127.0.0.1:6443/apis a@example.test", "--password --stdin-only",
	} {
		if hidden := new(redact.Secrets).Hide(text); hidden != text {
			t.Errorf("%s became %s", text, hidden)
		}
	}
}

func TestObjectsGiveUpTheirSecrets(t *testing.T) {
	var secrets redact.Secrets
	pull := fmt.Sprintf(`{"auths": {"r.test": {"auth": %q}}}`, encoded("user:pull-planted"))
	secrets.Object([]any{
		map[string]any{"kind": "Secret", "data": map[string]any{".dockerconfigjson": encoded(pull)}, "stringData": map[string]any{"a": "first line\nsecond line"}},
		map[string]any{"env": []any{
			map[string]any{"name": "dbPassword", "value": "env-planted"}, map[string]any{"name": "TOKEN_FILE", "value": "/var/run/a"},
		}},
	})
	gomega.NewWithT(t).Expect(secrets.Replace("pull-planted env-planted second line /var/run/a")).To(gomega.MatchRegexp(`^(redacted-\d+ ){3}/var/run/a$`))
}

func TestAHistoryKeepsItsNumbersAndKeys(t *testing.T) {
	var secrets redact.Secrets
	secrets.Add("12345678")
	secrets.Add("metadata")
	gomega.NewWithT(t).Expect(string(secrets.JSONLines([]byte(`{"z":1,"a":2}` + "\n" + `{"at":9123456780000000001,"metadata":["x12345678"]}` + "\n")))).
		To(gomega.Equal(`{"z":1,"a":2}` + "\n" + `{"at":9123456780000000001,"metadata":["xredacted-001"]}` + "\n"))
}

func TestAScenarioLosesItsSecretsHoweverItSpellsThem(t *testing.T) {
	var secrets redact.Secrets
	secrets.Add("planted value")
	g := gomega.NewWithT(t)
	hidden, err := secrets.YAML([]byte(`# It is planted value.
expect: {message: "pl\x61nted value", phase: Failed}
---
kind: Secret
metadata: {name: mine}
stringData:
  short: 7
  folded: >-
    planted
    value
`))
	g.Expect(string(hidden), err).To(gomega.Equal(`# It is redacted-001.
expect: {message: "redacted-001", phase: Failed}
---
kind: Secret
metadata: {name: mine}
stringData:
  short: redacted
  folded: >-
    redacted-001
`))
	const clean = "a:    [1,\n   2]\n"
	g.Expect(secrets.YAML([]byte(clean))).To(gomega.BeEquivalentTo(clean))
}

func FuzzAKnownSecretNeverSurvives(f *testing.F) {
	f.Add("before ", `PLANTED "\`, " token=after-0123")
	f.Fuzz(func(t *testing.T, before, secret, after string) {
		// The capitals keep it from being a part of the word that replaces it.
		secret = "PLANTED<" + secret + ">"
		var secrets redact.Secrets
		secrets.Add(secret)
		if hidden := secrets.Hide(before + secret + after); strings.Contains(hidden, secret) {
			t.Errorf("%q is still in %q", secret, hidden)
		}
	})
}
