package varaq_test

import (
	"testing"

	"varaq"
	"varaq/internal/testbed"
	pb "varaq/varaqv1"
)

func TestALobbyIsJoinedByPlayerIDLeftAndKickedFrom(t *testing.T) {
	ctx, client, request := t.Context(), direct(t), pasur("")
	request.Lobby = true
	owner, mina := create(t, client, request), varaq.JoinOptions{PlayerID: "mina"}
	must(owner.Join(ctx, mina))(t)
	joined := must(owner.Join(ctx, mina))(t)
	equal(t, joined.GetState().GetStatus(), pb.GameStatus_GAME_STATUS_WAITING)
	equal(t, joined.GetState().GetSeats()[0].GetPlayerId(), "mina")

	proxy := testbed.NewProxy(t, server.Address)
	seat := must(connect(t, proxy.Address, varaq.Config{}).Game(joined.GetSeatToken()))(t)
	must(seat.State(ctx))(t)
	proxy.LoseNextReplyTo(owner.ID())
	must(seat.Leave(ctx))(t)
	equal(t, proxy.RepliesLost.Load(), 1)
	fails(t, errorOf(seat.State(ctx)), varaq.ErrNotFound)

	stream := open(t, must(client.Game(must(owner.Join(ctx, mina))(t).GetSeatToken()))(t))
	equal(t, must(owner.AsSeat(0).Leave(ctx))(t).GetSeats()[0].GetFree(), true)
	fails(t, errorOf(collect(stream.Updates())), varaq.ErrNotFound)
}

func TestASeatGoesAwayAndReturns(t *testing.T) {
	ctx, client, request := t.Context(), direct(t), pasur("")
	fails(t, errorOf(create(t, client, request).AsSeat(1).Leave(ctx)), varaq.ErrStandInsOff)
	request.StandIns = true
	seat := create(t, client, request).AsSeat(1)
	equal(t, must(seat.Leave(ctx))(t).GetSeats()[1].GetAway(), true)
	equal(t, must(seat.ReturnToGame(ctx))(t).GetSeats()[1].GetAway(), false)
}

func TestAPausedGameRefusesMoves(t *testing.T) {
	ctx, owner := t.Context(), create(t, direct(t), pasur(""))
	equal(t, must(owner.Pause(ctx))(t).GetPaused(), true)
	fails(t, errorOf(owner.AsSeat(0).Move(ctx, "resign")), varaq.ErrGamePaused)
	equal(t, must(owner.Resume(ctx))(t).GetToAct(), []int32{0})
}
