import pytest

from tests.support.hooks import short_leases
from tests.support.server import Server


@pytest.fixture
def rounds(request):
    return range(request.config.getoption("--fault-rounds"))


@pytest.fixture
def rounds_of(request, rounds):
    """The numbers of the rounds, with a crowd's share of `--fault-moves` made after each."""

    def numbers(crowd):
        moves = request.config.getoption("--fault-moves")
        for number in rounds:
            yield number
            while crowd.acknowledged < moves * (number + 1) / len(rounds):
                crowd.wait_for_moves()

    return numbers


@pytest.fixture
def three_replicas(stack, tmp_path):
    def start(*flags, env=None):
        servers = [Server(tmp_path, *flags, hooks=[short_leases(1500)], env=env) for _ in range(3)]
        for server in servers:
            stack.callback(server.launch().stop)
        return [server.wait_until_listening() for server in servers]

    return start
