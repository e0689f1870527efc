"""Real Redis processes on loopback: alone, under Sentinel, and as a Cluster."""

import re
import subprocess
from contextlib import ExitStack, suppress

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.server import eventually, free_port
from varaq_service.store import binary, keys

DURABLE = ("appendonly yes", "appendfsync always")


class RedisProcess:
    """Durable, unless a setting says otherwise."""

    def __init__(self, folder, *settings, sentinel=False, password=None, tls=None):
        self.port = free_port()
        self._folder = folder / f"redis-{self.port}"
        self._folder.mkdir()
        listen = ["port 0", f"tls-port {self.port}"] if tls else [f"port {self.port}"]
        usual = [] if sentinel else ['save ""', "repl-diskless-sync-delay 0", *DURABLE]
        lines = ["bind 127.0.0.1", *listen, "logfile log", *usual, *settings]
        lines += [f'requirepass "{password}"'] if password else []
        (self._folder / "conf").write_text("\n".join(lines))
        self._command = [
            binary.find_or_install(),
            self._folder / "conf",
            *["--sentinel"] * sentinel,
        ]
        options = {
            "retry": Retry(NoBackoff(), 0),
            "password": password,
            "protocol": 2,
            **(tls or {}),
        }
        self.client = redis.Redis("127.0.0.1", self.port, **options)
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"redis://{self.address}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()

    def launch(self, *flags):
        self.process = subprocess.Popen(
            [*self._command, *flags], cwd=self._folder, stdout=subprocess.DEVNULL
        )

    def start(self):
        self.launch()
        eventually(self.answers, what=f"Redis in {self._folder}")
        return self

    def answers(self):
        with suppress(redis.RedisError):
            return self.client.ping()

    def is_loading(self):
        try:
            return not self.client.ping()
        except redis.RedisError as error:
            return isinstance(error, redis.BusyLoadingError)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def replicas_online(self):
        entries = self.client.info("replication").values()
        return sum(isinstance(entry, dict) and entry.get("state") == "online" for entry in entries)


def keys_besides_results(client, pattern="*"):
    """Results outlive their games, and a shard's heartbeat belongs to none."""
    lasting = re.compile(rb"}:(result|heartbeat)")
    return [key for key in client.scan_iter(pattern) if not lasting.search(key)]


class SentinelGroup(ExitStack):
    """A primary, two replicas and three Sentinels, all with passwords."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def __enter__(self):
        with ExitStack() as started:
            self.servers = [started.enter_context(self._server()) for _ in range(3)]
            primary = self.servers[0]
            for replica in self.servers[1:]:
                replica.client.replicaof("127.0.0.1", primary.port)
                replica.client.config_rewrite()
            eventually(lambda: primary.replicas_online() == 2)
            self.sentinels = [started.enter_context(self._sentinel(primary)) for _ in range(3)]
            eventually(self.is_settled, 30)
            self.push(started.pop_all())
        hosts = ",".join(sentinel.address for sentinel in self.sentinels)
        self.url = f"redis+sentinel://:data@{hosts}/games?sentinel_password=watch"
        return self

    def _server(self):
        return RedisProcess(self._folder, "masterauth data", password="data")

    def _sentinel(self, primary):
        settings = [
            f"sentinel monitor games 127.0.0.1 {primary.port} 2",
            "sentinel auth-pass games data",
            "sentinel down-after-milliseconds games 1000",
            "sentinel failover-timeout games 3000",
        ]
        return RedisProcess(self._folder, *settings, sentinel=True, password="watch")

    def primary(self):
        port = self.sentinels[0].client.sentinel_master("games")["port"]
        return next(server for server in self.servers if server.port == port)

    def is_settled(self):
        views = [sentinel.client.sentinel_master("games") for sentinel in self.sentinels]
        known = {(view["port"], view["num-slaves"], view["num-other-sentinels"]) for view in views}
        return known == {(self.primary().port, 2, 2)} and self.primary().replicas_online() == 2

    def fail_over(self):
        """Kill the primary, and bring it back once another has taken its place."""
        eventually(self.is_settled, 60)
        old = self.primary()
        old.kill()
        eventually(lambda: self.primary() is not old, 60)
        eventually(lambda: self.primary().replicas_online(), 60)
        old.start()


class Cluster(ExitStack):
    """Three primaries."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def __enter__(self):
        with ExitStack() as started:
            buses = [free_port() for _ in range(3)]
            self.nodes = [started.enter_context(self._node(bus)) for bus in buses]
            for number, node in enumerate(self.nodes):
                first, end = (keys.SLOTS * edge // 3 for edge in (number, number + 1))
                node.client.execute_command("CLUSTER ADDSLOTSRANGE", first, end - 1)
                node.client.execute_command("CLUSTER SET-CONFIG-EPOCH", number + 1)
            for node in self.nodes[1:]:
                node.client.execute_command(
                    "CLUSTER MEET", "127.0.0.1", self.nodes[0].port, buses[0]
                )
            eventually(self.is_settled, 30)
            self.push(started.pop_all())
        self.url = f"redis+cluster://{self.nodes[0].address},{self.nodes[1].address}"
        return self

    def _node(self, bus):
        return RedisProcess(self._folder, "cluster-enabled yes", f"cluster-port {bus}")

    def is_settled(self):
        infos = [node.client.execute_command("CLUSTER INFO") for node in self.nodes]
        return all(info["cluster_state"] == "ok" for info in infos)

    def move(self, shard):
        """Migrate a shard's slot to the next node, key by key, as redis-cli does."""
        slot = keys.slot_of(keys.TAGS[shard])
        ranges = self.nodes[0].client.execute_command("CLUSTER", "SLOTS")
        port = next(owner[1] for first, last, owner, *_ in ranges if first <= slot <= last)
        position = [node.port for node in self.nodes].index(port)
        source, target, other = (self.nodes[(position + step) % 3] for step in range(3))

        def set_slot(node, state, about):
            name = about.client.execute_command("CLUSTER", "MYID")
            node.client.execute_command("CLUSTER", "SETSLOT", slot, state, name)

        set_slot(target, "IMPORTING", source)
        set_slot(source, "MIGRATING", target)
        while names := source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 1):
            source.client.migrate("127.0.0.1", target.port, names, 0, 5000)
        for node in (target, source, other):
            set_slot(node, "NODE", target)
