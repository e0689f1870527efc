package varaq_test

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"

	"varaq"
	"varaq/internal/testbed"
	pb "varaq/varaqv1"
)

// callLog holds the method of each call that a client has made.
type callLog struct {
	mutex   sync.Mutex
	methods []string
}

func (l *callLog) add(method string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.methods = append(l.methods, path.Base(method))
}

func (l *callLog) all() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.methods)
}

// loggedSeat is seat 0 of a game, through a client of its own.
func loggedSeat(t *testing.T, address string, game *varaq.Game) (*varaq.Game, *callLog) {
	calls := &callLog{}
	client := connect(t, address, varaq.Config{DialOptions: []grpc.DialOption{
		grpc.WithUnaryInterceptor(func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
			calls.add(method)
			return invoke(ctx, method, request, reply, conn, options...)
		}),
		grpc.WithStreamInterceptor(func(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
			calls.add(method)
			return open(ctx, desc, conn, method, options...)
		}),
	}})
	return client.GameByID(game.ID()).AsSeat(0), calls
}

func open(t *testing.T, game *varaq.Game, options ...varaq.ConnectOption) *varaq.PlayStream {
	stream := must(game.Connect(t.Context(), options...))(t)
	t.Cleanup(func() { stream.Close() })
	return stream
}

func pasurAgainstABot() *pb.CreateGameRequest {
	request := pasur("")
	request.Seats[1].Bot = pb.BotLevel_BOT_LEVEL_RANDOM
	return request
}

func readUntil(t *testing.T, stream *varaq.PlayStream, isWanted func(*pb.PlayResponse) bool) *pb.PlayResponse {
	t.Helper()
	for update, err := range stream.Updates() {
		if isWanted(must(update, err)(t)) {
			return update
		}
	}
	t.Fatal("the stream ended")
	return nil
}

// readToTheEnd shows each state to a function, and checks that every event comes once.
func readToTheEnd(t *testing.T, stream *varaq.PlayStream, onState func(*pb.State)) *pb.State {
	var version int32
	for update, err := range stream.Updates() {
		for _, event := range must(update, err)(t).GetEvents() {
			version++
			equal(t, event.GetVersion(), version)
		}
		if varaq.HasEnded(update.GetState()) {
			equal(t, version, update.GetState().GetVersion())
			return update.GetState()
		}
		onState(update.GetState())
	}
	t.Fatal("the stream ended before the game")
	return nil
}

func moveIfToAct(t *testing.T, stream *varaq.PlayStream) func(*pb.State) {
	return func(state *pb.State) {
		if moves := state.GetLegalMoves(); len(moves) > 0 {
			must(stream.Move(t.Context(), moves[0], varaq.ExpectVersion(state.GetVersion())))(t)
		}
	}
}

func TestABotPlaysAWholeGameOnOneCall(t *testing.T) {
	seat, calls := loggedSeat(t, server.Address, create(t, direct(t), pasurAgainstABot()))
	final := must(seat.Play(t.Context(), firstMove))(t)
	equal(t, final.GetStatus(), pb.GameStatus_GAME_STATUS_FINISHED)
	equal(t, calls.all(), []string{"Play"})
	equal(t, must(seat.Play(t.Context(), firstMove))(t).GetVersion(), final.GetVersion())
}

func TestABotMovesOnceWhereSeatsActAtOnce(t *testing.T) {
	bot := &pb.SeatRequest{Bot: pb.BotLevel_BOT_LEVEL_RANDOM}
	owner := create(t, direct(t), &pb.CreateGameRequest{
		Rules: &pb.Rules{Game: &pb.Rules_Hearts{Hearts: &pb.HeartsRules{}}},
		Seats: []*pb.SeatRequest{{}, {}, {}, bot},
	})
	// Seat 2 never passes, so seat 0 has one turn, and is sent a second state during it.
	turns := 0
	must(owner.AsSeat(0).Play(t.Context(), func(ctx context.Context, state *pb.State) (string, error) {
		if turns++; turns == 1 {
			moveOnce(t, owner.AsSeat(1))
			time.AfterFunc(time.Second, func() { owner.Abandon(ctx) })
		}
		return firstMove(ctx, state)
	}))(t)
	equal(t, turns, 1)
}

func TestTheReaderCanMoveAndARefusalLeavesTheStreamOpen(t *testing.T) {
	ctx := t.Context()
	seat, calls := loggedSeat(t, server.Address, create(t, direct(t), pasurAgainstABot()))
	stream := open(t, seat.WithChoices(), varaq.AfterVersion(0))
	equal(t, stream.State().GetChoices()[0].GetMove(), stream.State().GetLegalMoves()[0])
	equal(t, fails(t, errorOf(stream.Move(ctx, "jk")), varaq.ErrIllegalMove).Rule(), "card_not_held")
	fails(t, errorOf(stream.Move(ctx, "resign", varaq.ExpectVersion(9))), varaq.ErrStaleVersion)

	final := readToTheEnd(t, stream, moveIfToAct(t, stream))
	equal(t, stream.State().GetVersion(), final.GetVersion())
	equal(t, calls.all(), []string{"Play"})
	fails(t, errorOf(stream.Move(ctx, "resign")), varaq.ErrGameOver)
}

func TestARequestThatCannotBeSentLeavesTheStreamOpen(t *testing.T) {
	ctx := t.Context()
	seat, calls := loggedSeat(t, server.Address, create(t, direct(t), chatty()))
	stream := open(t, seat)
	for _, size := range []int{600, 256<<10 - 100, 256 << 10, 9 << 20} {
		fails(t, errorOf(stream.Move(ctx, strings.Repeat("x", size))), varaq.ErrTooLarge)
		fails(t, errorOf(stream.Say(ctx, strings.Repeat("x", size))), varaq.ErrTooLarge)
	}
	fails(t, errorOf(stream.Say(ctx, "سلام"[:3])), varaq.ErrInvalidRequest)
	equal(t, must(stream.Move(ctx, "resign"))(t).GetVersion(), 2)
	equal(t, calls.all(), []string{"Play"})
}

func TestMovesFromManyGoroutinesEachGetTheirOwnAnswer(t *testing.T) {
	stream := open(t, create(t, direct(t), pasur("")).AsSeat(0), varaq.AfterVersion(0))
	var movers sync.WaitGroup
	for _, want := range slices.Repeat([]varaq.Reason{varaq.ErrIllegalMove, varaq.ErrUnreadableMove}, 50) {
		move := map[varaq.Reason]string{varaq.ErrIllegalMove: "jk", varaq.ErrUnreadableMove: "?"}[want]
		movers.Go(func() {
			if _, err := stream.Move(t.Context(), move); !errors.Is(err, want) {
				t.Errorf("%q got %v", move, err)
			}
		})
	}
	go func() {
		movers.Wait()
		stream.Move(t.Context(), "resign")
	}()
	equal(t, readToTheEnd(t, stream, func(*pb.State) {}).GetVersion(), 2)
}

func TestAMoveLostInABreakIsMadeOnce(t *testing.T) {
	faults := map[string]func(*testbed.Proxy, string){
		"request": (*testbed.Proxy).LoseNextRequest, "answer": (*testbed.Proxy).LoseNextReplyTo,
	}
	for name, lose := range faults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, proxy := t.Context(), testbed.NewProxy(t, server.Address)
			seat, calls := loggedSeat(t, proxy.Address, create(t, direct(t), pasur("")))
			stream := open(t, seat, varaq.AfterVersion(0))
			move := stream.State().GetLegalMoves()[0]

			lose(proxy, "first-move")
			answer := must(stream.Move(ctx, move, varaq.RequestID("first-move")))(t)
			equal(t, []any{answer.GetMove(), answer.GetVersion()}, []any{move, int32(2)})
			equal(t, slices.Contains(calls.all(), "SubmitMove"), false)

			lose(proxy, "resign")
			equal(t, must(stream.Move(ctx, "resign"))(t).GetVersion(), 3)
			equal(t, readToTheEnd(t, stream, func(*pb.State) {}).GetVersion(), 3)
			equal(t, proxy.RequestsLost.Load()+proxy.RepliesLost.Load(), 2)
		})
	}
}

func TestAMoveWithNoAnswerEndsWithPatienceOrItsContext(t *testing.T) {
	id, proxy := create(t, direct(t), pasur("")).ID(), testbed.NewProxy(t, server.Address)
	hasty := connect(t, proxy.Address, varaq.Config{Timeout: time.Second, Patience: -1})
	stream := open(t, hasty.GameByID(id).AsSeat(0))
	proxy.GoSilent()
	brief, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	fails(t, errorOf(stream.Move(brief, "resign")), context.DeadlineExceeded)
	fails(t, errorOf(stream.Move(t.Context(), "resign")), varaq.ErrUnavailable)
}

func TestAReplacedTokenEndsAPlayStream(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	owner := create(t, client, pasur(""))
	seat := must(client.Game(must(owner.IssueSeatToken(ctx, 0))(t)))(t)
	stream := open(t, seat)
	must(owner.IssueSeatToken(ctx, 0))(t)
	fails(t, errorOf(collect(stream.Updates())), varaq.ErrNotFound)
	fails(t, errorOf(stream.Move(ctx, "resign")), varaq.ErrNotFound)
	fails(t, errorOf(seat.Connect(ctx)), varaq.ErrNotFound)
}

func TestAPlayStreamEndsWithCloseItsContextOrItsClient(t *testing.T) {
	client := direct(t)
	seat := create(t, client, pasur("")).AsSeat(0)
	stream := open(t, seat)
	time.AfterFunc(100*time.Millisecond, func() { stream.Close() })
	must(collect(stream.Updates()))(t)
	fails(t, errorOf(stream.Move(t.Context(), "resign")), varaq.ErrClosed)

	ctx, cancel := context.WithCancel(t.Context())
	stream = must(seat.Connect(ctx))(t)
	cancel()
	fails(t, errorOf(collect(stream.Updates())), context.Canceled)

	stream = open(t, seat)
	client.Close()
	fails(t, errorOf(collect(stream.Updates())), varaq.ErrClosed)
}

func TestAnUnreadStreamHangsUpButLosesNothing(t *testing.T) {
	seat, calls := loggedSeat(t, server.Address, create(t, direct(t), &pb.CreateGameRequest{
		Rules: &pb.Rules{Game: &pb.Rules_Klondike{Klondike: &pb.KlondikeRules{}}},
		Seats: []*pb.SeatRequest{{}},
		Chat:  pb.Chat_CHAT_TEXT,
	}))
	stream := open(t, seat, varaq.AfterVersion(0))
	must(stream.Say(t.Context(), "before"))(t)
	roundOfTheStock := append(slices.Repeat([]string{"draw"}, 24), "redeal")
	for _, move := range slices.Repeat(roundOfTheStock, 12) {
		answer := must(stream.Move(t.Context(), move))(t)
		equal(t, stream.State().GetVersion(), answer.GetVersion())
	}
	must(stream.Move(t.Context(), "resign"))(t)
	equal(t, must(stream.React(t.Context(), "oops"))(t).GetMessageNumber(), 2)
	equal(t, slices.Compact(calls.all()), []string{"Play", "SubmitMove", "SendMessage"})

	var versions []int32
	var said []string
	readUntil(t, stream, func(update *pb.PlayResponse) bool {
		for _, event := range update.GetEvents() {
			versions = append(versions, event.GetVersion())
			equal(t, int(event.GetVersion()), len(versions))
		}
		said = append(said, contents(update.GetMessages())...)
		return varaq.HasEnded(update.GetState())
	})
	equal(t, len(versions), 302)
	equal(t, said, []string{"before", "oops"})
}

func TestABotOutlastsAKilledServerAndARateLimit(t *testing.T) {
	t.Parallel()
	mortal := must(testbed.StartServer("--rate-limit", "10", "--rate-burst", "2"))(t)
	t.Cleanup(func() { mortal.Stop() })
	seat, calls := loggedSeat(t, mortal.Address, create(t, connect(t, mortal.Address, varaq.Config{}), pasurAgainstABot()))
	turns := 0
	final := must(seat.Play(t.Context(), func(ctx context.Context, state *pb.State) (string, error) {
		if turns++; turns == 5 {
			equal(t, mortal.KillAndRestart(), nil)
		}
		return firstMove(ctx, state)
	}))(t)
	equal(t, final.GetStatus(), pb.GameStatus_GAME_STATUS_FINISHED)
	equal(t, turns, 24)
	equal(t, slices.Compact(calls.all()), []string{"Play"})
}
