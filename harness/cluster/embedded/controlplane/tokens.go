//go:build linux

package controlplane

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/keyutil"
	"k8s.io/klog/v2"
	controller "k8s.io/kubernetes/pkg/controller/serviceaccount"
	"k8s.io/kubernetes/pkg/serviceaccount"

	"github.com/wfconform/wfconform/harness/internal/pki"
)

// startTokens starts the controller that fills in each Secret of the type kubernetes.io/service-account-token.
func startTokens(ctx context.Context, c clients, credentials *pki.Credentials) error {
	key, err := keyutil.ParsePrivateKeyPEM(credentials.Tokens.Key)
	if err != nil {
		return fmt.Errorf("read the key that signs tokens: %w", err)
	}
	signer, err := serviceaccount.JWTTokenGenerator(serviceaccount.LegacyIssuer, key)
	if err != nil {
		return fmt.Errorf("make the signer of tokens: %w", err)
	}
	core := c.informers.Core().V1()
	tokens, err := controller.NewTokensController(klog.FromContext(ctx), core.ServiceAccounts(), core.Secrets(), c.kube,
		controller.TokensControllerOptions{TokenGenerator: signer, RootCA: credentials.CA})
	if err != nil {
		return fmt.Errorf("make the token controller: %w", err)
	}
	go tokens.Run(ctx, workers)
	return nil
}
