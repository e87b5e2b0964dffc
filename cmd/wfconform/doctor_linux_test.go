package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/onsi/gomega"
)

func TestDoctorOnAnExistingCluster(t *testing.T) {
	v, ctx := newVendor(t), t.Context()
	doctor := func(flags []string, target string) *program {
		file := filepath.Join(t.TempDir(), "target.yaml")
		v.Expect(os.WriteFile(file, []byte("apiVersion: wfconform/v1\nkind: Target\nextends: reference\n"+target), 0o600)).To(gomega.Succeed())
		return start(t, slices.Concat([]string{"doctor", "--cluster", "existing", "--fixtures", "testdata/fixtures", "--target", file}, flags)...)
	}

	p := doctor([]string{"--kubeconfig", v.kubeconfig, "-n", namespace}, "")
	v.Expect(p.status()).To(gomega.Equal(1))
	v.Expect(p.said()).To(gomega.MatchRegexp(`(?s)PROBLEM +canary .*"wfconform-workflow" not found.*wfconform manifests --target \S+ -n team \| kubectl`))

	manifests := start(t, "manifests", "-n", namespace)
	v.Expect(manifests.status()).To(gomega.Equal(0))
	v.create(ctx, manifests.said())
	account := v.accountFlags(t)
	p = doctor(account, "reactionTime: 2s")
	v.Expect(p.status()).To(gomega.Equal(0))
	v.Expect(p.said()).To(gomega.And(
		gomega.MatchRegexp(`ok +exec`), gomega.MatchRegexp(`ok +client`), gomega.MatchRegexp(`Ready: \d+ of \d+ scenarios`),
	))

	// A broken target does not hide the rights, and all that are missing are named.
	p = doctor([]string{"--kubeconfig", account[1], "-n", "elsewhere"}, "nmae: acme")
	v.Expect(p.status()).To(gomega.Equal(1))
	v.Expect(p.said()).To(gomega.MatchRegexp(`(?s)PROBLEM +target .*nmae.*PROBLEM +cluster .*create workflows.*watch pods.*delete configmaps in the namespace elsewhere`))

	v.revokeExec(ctx)
	p = doctor(account, "actions: {resume: {command: [sh, -c, 'echo wrong instance; exit 1']}}")
	v.Expect(p.status()).To(gomega.Equal(1))
	v.Expect(p.said()).To(gomega.And(
		gomega.MatchRegexp(`(?s)PROBLEM +client .*wrong instance.*clientEnv`),
		gomega.MatchRegexp(`PROBLEM +scenarios .*skipped: it needs the right to create pods/exec.*\n +a/quick-retry .*\n +Remedy: apply the Role`),
		gomega.ContainSubstring("Not ready. Problems: 2."),
	))
	v.Expect(v.workflows(ctx)).To(gomega.BeEmpty())
	p.expectNothingLeft(nil)
}
