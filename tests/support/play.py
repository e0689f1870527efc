"""The play stream with no SDK in the way, in each of its three forms."""

import json
from queue import SimpleQueue

import grpc
from google.protobuf import json_format
from google.rpc import error_details_pb2
from grpc_status import rpc_status
from websockets.exceptions import ConnectionClosed
from websockets.frames import TEXT, Frame
from websockets.sync.client import connect

from varaq import v1 as pb


class Ended(Exception):
    """`reason` is None for a normal end."""

    def __init__(self, status=None):
        super().__init__(status)
        self.reason = status and info_of(status).reason


class Broken(Exception):
    """The connection was lost with no word from the service."""


def info_of(status):
    info = error_details_pb2.ErrorInfo()
    assert status.details[0].Unpack(info)
    return info


class _Stream:
    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def open(self, token, **fields):
        """Gives the first message."""
        self.send(open={"game_id": self.game_id, "token": token, **fields})
        return self.receive()

    def send(self, **request):
        self.send_bytes(self.encode(pb.PlayRequest(**request)))

    def encode(self, request):
        return request.SerializeToString()

    def news(self):
        """The next message that is about more than who is connected."""
        return self.until(
            lambda each: [field.name for field, _ in each.ListFields()] != ["presence"]
        )

    def move(self, move, **fields):
        """Gives the message that has its answer."""
        self.send(move={"move": move, **fields})
        return self.until(lambda message: message.HasField("answer"))

    def until(self, wanted):
        while not wanted(message := self.receive()):
            pass
        return message

    def ending(self):
        """Reads to the end, and gives the reason for it."""
        try:
            self.until(lambda message: False)
        except Ended as ended:
            return ended.reason


class GrpcStream(_Stream):
    transport = "grpc"

    def __init__(self, server, game_id, headers=None, timeout=10):
        self.game_id, self.received = game_id, []
        self._channel = grpc.insecure_channel(server.grpc, [("grpc.use_local_subchannel_pool", 1)])
        self._requests = SimpleQueue()
        self._call = self._channel.stream_stream("/varaq.v1.GameService/Play")(
            iter(self._requests.get, None), metadata=list((headers or {}).items()), timeout=timeout
        )

    def send_bytes(self, data):
        self._requests.put(data)

    def finish_sending(self):
        self._requests.put(None)

    def receive(self):
        try:
            self.received.append(next(self._call))
        except StopIteration:
            raise Ended from None
        except grpc.RpcError as error:
            status = rpc_status.from_call(error)
            raise Ended(status) if status else Broken(error) from None
        return pb.PlayResponse.FromString(self.received[-1])

    def close(self):
        self.finish_sending()
        self._channel.close()


class BinarySocket(_Stream):
    transport = "websocket"
    has_sent = False

    def __init__(self, server, game_id, headers=None, timeout=10, **options):
        self.server, self.game_id, self.received, self._timeout = server, game_id, [], timeout
        url = f"{server.http.replace('http', 'ws')}/v1/games/{game_id}:play"
        options |= {"proxy": None, "max_size": None, "ping_interval": None, "close_timeout": 1}
        self._opening = connect(url, additional_headers=headers, **options)
        self.socket = self._opening.__enter__()

    def send_bytes(self, data):
        self.has_sent = True
        try:
            self.socket.send(data)
        except ConnectionClosed:
            return  # the next read says why

    def receive(self):
        try:
            self.received.append(self.socket.recv(self._timeout))
        except ConnectionClosed as closed:
            code = closed.rcvd and closed.rcvd.code
            if code == 1000:
                raise Ended from None
            if not code or code < 4000:
                raise Broken(closed) from None
            error = self.decode(self.received[-1]).answer.error
            assert code == 4000 + error.code
            raise Ended(error) from None
        return self.decode(self.received[-1])

    def open(self, token, **fields):
        message = super().open(token, **fields)
        return self.receive() if message.answer.HasField("error") else message

    def decode(self, data):
        """One that has sent nothing is answered in JSON."""
        if isinstance(data, str) and not self.has_sent:
            return json_format.Parse(data, pb.PlayResponse())
        return pb.PlayResponse.FromString(data)

    def close(self):
        self._opening.__exit__(None, None, None)


class JsonSocket(BinarySocket):
    def encode(self, request):
        return json.dumps(json_format.MessageToDict(request))

    def decode(self, data):
        assert isinstance(data, str)
        return json_format.Parse(data, pb.PlayResponse())


FORMS = [GrpcStream, BinarySocket, JsonSocket]


def handshake(game_id):
    return (
        f"GET /v1/games/{game_id}:play HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\n"
        "upgrade: websocket\r\nsec-websocket-version: 13\r\n"
        "sec-websocket-key: YW55IHNpeHRlZW4gaGVyZQ==\r\n\r\n"
    ).encode()


def frame_of(**request):
    return Frame(TEXT, json.dumps(request).encode()).serialize(mask=True)
