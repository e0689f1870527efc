package varaq_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"varaq"
	"varaq/internal/testbed"
	pb "varaq/varaqv1"
)

// playWith plays a seat to the end, doing something before each move. It returns how many turns
// the bot was offered.
func playWith(t *testing.T, seat *varaq.Game, before func(turn int)) (turns int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	final := must(seat.Play(ctx, func(ctx context.Context, state *pb.State) (string, error) {
		turns++
		before(turns)
		return firstMove(ctx, state)
	}))(t)
	equal(t, final.GetStatus(), pb.GameStatus_GAME_STATUS_FINISHED)
	return turns
}

func TestABotSitsOutAPause(t *testing.T) {
	ctx, owner := t.Context(), create(t, direct(t), pasurAgainstABot())
	turns := playWith(t, owner.AsSeat(0), func(turn int) {
		if turn == 3 {
			must(owner.Pause(ctx))(t)
			time.AfterFunc(500*time.Millisecond, func() { owner.Resume(ctx) })
		}
	})
	// The refused turn comes again, unless the move was so slow that it missed the pause.
	equal(t, turns == 25 || turns == 24, true)
}

func TestChatAndPresenceGiveABotNoSecondTurn(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	created := must(client.CreateGame(ctx, chatty()))(t)
	owner, other := client.GameByID(created.GetGameId()), must(client.Game(created.GetSeatTokens()[1]))(t)
	turns := playWith(t, owner.AsSeat(0), func(int) {
		must(open(t, other).Say(ctx, "your turn"))(t)
		time.AfterFunc(500*time.Millisecond, func() { other.Move(ctx, "resign") })
	})
	equal(t, turns, 1)
}

func TestABotTakesBackASeatThatIsAwayAtTheStart(t *testing.T) {
	ctx, request := t.Context(), pasurAgainstABot()
	request.StandIns = true
	owner := create(t, direct(t), request)
	seat, calls := loggedSeat(t, server.Address, owner)
	must(owner.AsSeat(0).Leave(ctx))(t)
	equal(t, playWith(t, seat, func(int) {}), 24)
	equal(t, calls.all(), []string{"Play", "ReturnToGame"})
}

// With its only client away the table stands still, so nothing but the event tells the bot.
func TestABotReturnsOnceForEachTimeout(t *testing.T) {
	request := pasurAgainstABot()
	request.StandIns, request.Clock = true, &pb.Clock{Turn: durationpb.New(time.Second), MaxTimeouts: 1}
	owner := create(t, direct(t), request)
	seat, calls := loggedSeat(t, server.Address, owner)
	watcher, absences := open(t, owner), 0
	count := func(update *pb.PlayResponse) {
		for _, event := range update.GetEvents() {
			if slices.ContainsFunc(event.GetEffects(), func(effect *pb.Effect) bool { return effect.GetSeatWentAway() != nil }) {
				absences++
			}
		}
	}
	playWith(t, seat, func(turn int) {
		if turn <= 2 {
			readUntil(t, watcher, func(update *pb.PlayResponse) bool { count(update); return absences >= turn })
		}
	})
	readUntil(t, watcher, func(update *pb.PlayResponse) bool { count(update); return varaq.HasEnded(update.GetState()) })
	equal(t, calls.all(), append([]string{"Play"}, slices.Repeat([]string{"ReturnToGame"}, absences)...))
}

func TestABotMayLoseARaceToItsStandIn(t *testing.T) {
	ctx, request := t.Context(), pasur("")
	request.StandIns = true
	owner := create(t, direct(t), request)
	go owner.AsSeat(1).Play(ctx, firstMove)
	watcher := open(t, owner)
	playWith(t, owner.AsSeat(0), func(turn int) {
		if turn == 1 {
			must(owner.AsSeat(0).Leave(ctx))(t)
			readUntil(t, watcher, func(update *pb.PlayResponse) bool { return update.GetState().GetVersion() > 2 })
		}
	})
}

func TestABotStartsAfreshWhenItsMoveIsAheadOfRedis(t *testing.T) {
	owner := create(t, direct(t), pasurAgainstABot())
	turns := playWith(t, owner.AsSeat(0), func(turn int) {
		switch turn {
		case 3:
			equal(t, server.SaveGame(owner.ID()), nil)
		case 5:
			equal(t, server.RewindGame(owner.ID()), nil)
		}
	})
	equal(t, turns, 24+3)
}

func TestABotStartsAfreshWhenItResumesAheadOfRedis(t *testing.T) {
	owner, proxy := create(t, direct(t), pasurAgainstABot()), testbed.NewProxy(t, server.Address)
	seat, _ := loggedSeat(t, proxy.Address, owner)
	equal(t, server.SaveGame(owner.ID()), nil)
	turns := playWith(t, seat, func(turn int) {
		if turn == 3 {
			proxy.GoSilent()
			equal(t, server.RewindGame(owner.ID()), nil)
			proxy.Cut()
		}
	})
	// The server may show a lost version again before it notices.
	equal(t, turns >= 24+3, true)
}

func TestABotStartsAfreshWhenItsStreamIsRewound(t *testing.T) {
	ctx, owner := t.Context(), create(t, direct(t), pasur(""))
	equal(t, server.SaveGame(owner.ID()), nil)
	go func() {
		owner.AsSeat(1).AwaitTurn(ctx, varaq.LongestWait)
		if err := errors.Join(server.RewindGame(owner.ID()), server.CutSubscriptions()); err != nil {
			t.Error(err)
		}
	}()
	turns := playWith(t, owner.AsSeat(0), func(turn int) {
		if turn == 2 {
			must(owner.AsSeat(1).Move(ctx, "resign"))(t)
		}
	})
	equal(t, turns, 2)
}
