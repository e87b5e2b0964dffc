package redact_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/internal/redact"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestAValueIsHiddenInEverySpelling(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, secret := range []string{`pl<nted "é" \ value&`, "$tr0ng'pw", "k9", "4821", "$%^&", "password", "{{x}}"} {
		var secrets redact.Secrets
		secrets.Add(secret)
		once, _ := json.Marshal(secret)
		twice, _ := json.Marshal(string(once))
		for _, spelling := range []string{secret, string(once), string(twice), fmt.Sprintf("%q", secret), url.QueryEscape(secret), encoded(secret)} {
			for _, before := range []string{"", "a=", `a\n`, "a%3D", `\u003c`, "\x1b[31m"} {
				hidden := secrets.Replace(before + spelling + " b")
				g.Expect(strings.TrimPrefix(hidden, before)).To(gomega.MatchRegexp(`^["\\]*redacted-\d+["\\]* b$`), secret)
				g.Expect(secrets.Replace(hidden)).To(gomega.Equal(hidden))
			}
		}
	}
}

func TestAPieceOfAValueIsHidden(t *testing.T) {
	g := gomega.NewWithT(t)
	var secrets redact.Secrets
	secrets.Add("postgres://app:zq7@db.example/x", "Xk29fjLq0ZpPw81nVb", `{"auths": {"r": {"pin": 90210, "p": "?!"}}}`, "first: line\nsecond: qzqzq # and wqwqw")
	for _, piece := range []string{"zq7", "Xk29fjLq0Z", "90210", "?!", "qzqzq", "wqwqw"} {
		g.Expect(secrets.Replace(`a\n`+piece+"...")).To(gomega.MatchRegexp(`^a\\nredacted-\d+\.\.\.$`), piece)
	}
	for _, prefix := range []string{"", "a", "ab"} {
		g.Expect(secrets.Replace(encoded(prefix + "Xk29fjLq0ZpPw81nVb and more"))).To(gomega.ContainSubstring("redacted-"))
	}
}

func TestAScopeIsOutdatedOnlyByAValueThatItLetThrough(t *testing.T) {
	const text = "the key is Xk29fjLq0ZpPw81nVb"
	g := gomega.NewWithT(t)
	var secrets redact.Secrets
	scope, asksAgain := secrets.In(&scenario.Scenario{}), secrets.In(&scenario.Scenario{})
	g.Expect([]string{scope.Replace(text), asksAgain.Replace(text)}).To(gomega.HaveEach(text))
	secrets.Add("Okapi-Wombat-3917")
	g.Expect(scope.Outdated()).To(gomega.BeFalse())
	secrets.Add("Xk29fjLq0ZpPw81nVb")
	g.Expect(scope.Outdated()).To(gomega.BeTrue())
	g.Expect(asksAgain.Replace(text)).To(gomega.MatchRegexp(`^the key is redacted-\d+$`))
	g.Expect(asksAgain.Outdated()).To(gomega.BeTrue())
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	var secrets redact.Secrets
	secrets.Show("wfconform run --engine-dir /home/zed/argo")
	secrets.Add("1", "true", "k9", "Failed", "/home/zed", "1s", "22", "pod-144-x7q")
	secrets.AddArguments("--namespace=wfconform-system", "retry", "token")
	const text = "retry 1 at +22.1s, 1s or 144.2s late, Failed in wfconform-system: true, ak9b, /home/zed/argo is missing, token=abcdefgh12"
	gomega.NewWithT(t).Expect(secrets.Replace(text)).To(gomega.Equal(text))
}

func FuzzAValueNeverSurvives(f *testing.F) {
	f.Add("before ", `PLANTED "\`, " after-0123")
	f.Fuzz(func(t *testing.T, before, secret, after string) {
		// The capitals keep it from being a part of the word that replaces it.
		secret = "PLANTED<" + secret + ">"
		var secrets redact.Secrets
		secrets.Add(secret)
		if hidden := secrets.Replace(before + secret + after); strings.Contains(hidden, secret) {
			t.Errorf("%q is still in %q", secret, hidden)
		}
	})
}

func TestATimeInAValueLeavesOtherTimesAlone(t *testing.T) {
	g := gomega.NewWithT(t)
	var secrets redact.Secrets
	secrets.Add("zq7 at 2047-03-29T17:41:00Z", "docker.io/library/import-2047-03-29@sha256:0f")
	g.Expect(secrets.Replace("time=2047-03-29T17:41:12Z zq7")).To(gomega.MatchRegexp(`^time=2047-03-29T17:41:12Z redacted-\d+$`))
}

func TestTheCredentialsOfATargetsAddressesAreHidden(t *testing.T) {
	var secrets redact.Secrets
	secrets.AddTarget(&target.Target{
		Start:     target.Start{Helm: &target.Helm{Repository: "https://ci:zq%2B7w@charts.test", Chart: "oci://qzqzq@charts.test/a"}},
		Published: []target.Published{{URL: "https://files.test/a?token=wqwqw"}},
	})
	gomega.NewWithT(t).Expect(secrets.Replace("ci charts.test zq%2B7w zq+7w qzqzq wqwqw")).To(gomega.MatchRegexp(`^ci charts.test( redacted-\d+){4}$`))
}
