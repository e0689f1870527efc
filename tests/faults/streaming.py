"""The play stream for the crowd: each time it is opened, it is on the next server."""

from contextlib import asynccontextmanager

import grpc
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from varaq import v1 as pb

BREAKS = (OSError, EOFError, WebSocketException, grpc.RpcError)


@asynccontextmanager
async def over_websocket(server, game_id):
    """Gives a function that sends a request, and one that receives a response."""
    url = f"ws://127.0.0.1:{server.http_port}/v1/games/{game_id}:play"
    async with connect(url, proxy=None, close_timeout=1) as socket:

        async def receive():
            return pb.PlayResponse.FromString(await socket.recv())

        yield lambda request: socket.send(request.SerializeToString()), receive


@asynccontextmanager
async def over_grpc(server, game_id):
    options = [("grpc.use_local_subchannel_pool", 1)]
    async with grpc.aio.insecure_channel(server.grpc, options) as channel:
        call = pb.GameServiceStub(channel).Play()

        async def send(request):
            if call.done():
                raise EOFError
            await call.write(request)

        async def receive():
            if (response := await call.read()) is grpc.aio.EOF:
                raise EOFError
            return response

        yield send, receive
