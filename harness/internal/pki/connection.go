package pki

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"

	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// ServerTLS is the configuration of a server that lets in any client with one of these certificates.
func (c *Credentials) ServerTLS(server Pair) (*tls.Config, error) {
	certificate, err := tls.X509KeyPair(server.Cert, server.Key)
	if err != nil {
		return nil, fmt.Errorf("load a server's certificate: %w", err)
	}
	authorities := x509.NewCertPool()
	authorities.AppendCertsFromPEM(c.CA)
	return &tls.Config{Certificates: []tls.Certificate{certificate}, ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: authorities}, nil
}

// NodeTLS is the configuration of the node's server, which lets in the API server alone.
func (c *Credentials) NodeTLS() (*tls.Config, error) {
	config, err := c.ServerTLS(c.Node)
	if err != nil {
		return nil, err
	}
	config.VerifyConnection = func(state tls.ConnectionState) error {
		if name := state.PeerCertificates[0].Subject.CommonName; name != apiServerName {
			return fmt.Errorf("client %q is not the API server", name)
		}
		return nil
	}
	return config, nil
}

// Kubeconfig reaches a server as the administrator, through a context of the given name.
func (c *Credentials) Kubeconfig(name, server string) clientcmdapi.Config {
	return clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: server, CertificateAuthorityData: c.CA}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {ClientCertificateData: c.Admin.Cert, ClientKeyData: c.Admin.Key}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}
}
