"""A real etcd, API server and controller manager, on loopback."""

import json
import secrets
import ssl
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.deploy.tools import certificate, running
from tests.support.server import eventually, free_port

CONTROLLERS = "deployment,replicaset,statefulset,disruption,serviceaccount,garbagecollector"


@contextmanager
def control_plane(folder):
    """Gives a client of the API, and the path of a kubeconfig that names only this server."""
    chain, key = certificate(folder, "api", "IP:127.0.0.1")
    token, port = secrets.token_hex(16), free_port()
    server = f"https://127.0.0.1:{port}"
    store, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    (folder / "tokens.csv").write_text(f"{token},tests,tests,system:masters\n")
    kubeconfig = folder / "kubeconfig"
    kubeconfig.write_text(json.dumps(_kubeconfig(server, chain, token)))
    with ExitStack() as stack:

        def start(name, **flags):
            words = [f"--{flag.replace('_', '-')}={value}" for flag, value in flags.items()]
            return stack.enter_context(running(folder / f"{name}.log", name, *words))

        start(
            "etcd",
            data_dir=folder / "etcd",
            listen_client_urls=store,
            advertise_client_urls=store,
            listen_peer_urls=peer,
            initial_advertise_peer_urls=peer,
            initial_cluster=f"default={peer}",
        )
        api_server = start(
            "kube-apiserver",
            etcd_servers=store,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            endpoint_reconciler_type="none",  # it would refuse a loopback address
            secure_port=port,
            tls_cert_file=chain,
            tls_private_key_file=key,
            token_auth_file=folder / "tokens.csv",
            authorization_mode="RBAC",
            service_account_issuer=server,
            service_account_key_file=chain,
            service_account_signing_key_file=key,
            service_cluster_ip_range="10.96.0.0/24",
        )
        api = httpx.Client(
            base_url=server,
            headers={"authorization": f"Bearer {token}"},
            verify=ssl.create_default_context(cafile=chain),
            trust_env=False,
            timeout=30,
        )
        stack.enter_context(api)

        def is_ready():
            assert api_server.poll() is None, (folder / "kube-apiserver.log").read_text()[-3000:]
            with suppress(httpx.TransportError):
                return api.get("/readyz").is_success

        eventually(is_ready, 90, "the API server")
        start(
            "kube-controller-manager",
            kubeconfig=kubeconfig,
            controllers=CONTROLLERS,
            leader_elect="false",
            secure_port=0,
        )
        yield api, kubeconfig


def _kubeconfig(server, authority, token):
    cluster = {"server": server, "certificate-authority": str(authority)}
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "tests", "cluster": cluster}],
        "users": [{"name": "tests", "user": {"token": token}}],
        "contexts": [{"name": "tests", "context": {"cluster": "tests", "user": "tests"}}],
        "current-context": "tests",
    }


def ok(response):
    assert response.is_success, response.text
    return response.json()
