"""The outside programs, and the files that they are tried on."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from tests.support.server import clean_environment

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
CHART = ROOT / "helm/varaq"


def tool(name):
    if found := shutil.which(name):
        return found
    advice = "run `make test-deploy`, which installs it"
    if name == "promtool":
        advice = "it comes with Prometheus, as Debian's and Homebrew's package `prometheus`"
    pytest.fail(f"{name} is not on PATH: {advice}", pytrace=False)


def run(name, *arguments, env=None, check=True):
    command = [tool(name), *map(str, arguments)]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=150)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


@contextmanager
def running(log_file, name, *arguments):
    with log_file.open("ab") as log:
        command = [tool(name), *map(str, arguments)]
        process = subprocess.Popen(command, env=clean_environment(), stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def certificate(folder, name, names, issuer=None):
    """Makes NAME.crt and NAME.key, signed by `issuer` or else by itself."""
    chain, key = folder / f"{name}.crt", folder / f"{name}.key"
    flags = ["-subj", f"/CN={name}", "-addext", f"subjectAltName={names}", "-days", "2"]
    if issuer:
        flags += ["-CA", issuer[0], "-CAkey", issuer[1], "-addext", "basicConstraints=CA:FALSE"]
    new_key = ["-newkey", "rsa:2048", "-nodes", "-keyout", key]
    run("openssl", "req", "-x509", *new_key, *flags, "-out", chain)
    return chain, key


class Helm:
    """Has a home and a kubeconfig of its own, so that it cannot find anybody's cluster."""

    def __init__(self, folder, kubeconfig=None, namespace="games"):
        self._folder = folder
        self._namespace = namespace
        self._env = {"HOME": str(folder), "KUBECONFIG": str(kubeconfig or folder / "no-cluster")}

    def __call__(self, *arguments, values=None, check=True):
        file = self._folder / "values.json"
        file.write_text(json.dumps(values, ensure_ascii=False), "utf-8")
        flags = ["--namespace", self._namespace, *(["--values", file] if values else [])]
        return run("helm", *arguments, *flags, env=self._env, check=check)

    def render(self, values, *flags, release="cards"):
        text = self("template", release, CHART, *flags, values=values).stdout
        return Objects(filter(None, yaml.safe_load_all(text)))


class Objects(list):
    def all(self, kind):
        return [each for each in self if each["kind"] == kind]

    def one(self, kind, component=None):
        (found,) = [each for each in self.all(kind) if component in (None, component_of(each))]
        return found

    def pod(self, component):
        if component == "test":
            return self.one("Pod")
        kind = "StatefulSet" if component == "redis" else "Deployment"
        return self.one(kind)["spec"]["template"]

    def container(self, component="server"):
        (only,) = self.pod(component)["spec"]["containers"]
        return only


def component_of(thing):
    return thing["metadata"]["labels"]["app.kubernetes.io/component"]


def selects(labels, thing):
    return labels.items() <= thing["metadata"]["labels"].items()
