package format_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
)

func TestAnAddressLosesItsCredentialsAndNothingElse(t *testing.T) {
	g := gomega.NewWithT(t)
	for text, want := range map[string]string{
		`Get "https://ci:pw@a.test/x?token=t": refused`: `Get "https://a.test/x": refused`,
		"https://token@a.test and oci://ci:p@w@b.test":  "https://a.test and oci://b.test",
		"https://ci:p/w?@a.test/x":                      "https://a.test/x",
	} {
		g.Expect(format.WithoutCredentials(text)).To(gomega.Equal(want))
	}
	for _, text := range []string{"oci://a.test:5000/x:1@sha256:00", "http://[::1]:80/x@v1", "is it me@a.test? no"} {
		g.Expect(format.WithoutCredentials(text)).To(gomega.Equal(text))
	}
}
