# A kind node made of Debian packages and Go modules alone. image.sh supplies the context.
FROM scratch AS base
ADD base.tar /
COPY rootfs/ /
COPY build/configure.sh /build/
RUN /build/configure.sh

FROM base AS images
COPY bin/ /build/bin/
COPY build/preload.sh /build/
RUN /build/preload.sh

FROM base
COPY bin/kubeadm bin/kubectl bin/kubelet /usr/bin/
COPY --from=images /var/lib/containerd/ /var/lib/containerd/
RUN rm -r /build && kubeadm version --output short >/kind/version
# The kind provider reads this label, and leaves CoreDNS out of the cluster.
LABEL wfconform.cluster-dns=none
ENV container=docker
STOPSIGNAL SIGRTMIN+3
ENTRYPOINT ["/usr/local/bin/boot"]
