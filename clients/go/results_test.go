package varaq_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	"varaq"
	"varaq/internal/testbed"
	pb "varaq/varaqv1"
)

// lobby awaits no move, so its ending is the only turn that it sends.
func lobby(t *testing.T, client *varaq.Client) *varaq.Game {
	request := pasur(t.Name())
	request.Lobby = true
	return create(t, client, request)
}

func endLobby(t *testing.T, client *varaq.Client) string {
	return must(lobby(t, client).Abandon(t.Context()))(t).GetGameId()
}

func latestCursor(t *testing.T, client *varaq.Client) string {
	return must(client.Results(t.Context(), &pb.ListResultsRequest{PageSize: 1000}))(t).GetCursor()
}

// brief makes a stream that waits for a lost ending fail its own test.
func brief(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	return ctx
}

type tappedStream struct {
	grpc.ClientStream
	onMessage func()
}

func (s tappedStream) RecvMsg(message any) error {
	err := s.ClientStream.RecvMsg(message)
	if err == nil {
		s.onMessage()
	}
	return err
}

// cutAtFirstCursor connects a client that is cut off once its stream has a cursor and no turn.
func cutAtFirstCursor(t *testing.T, address string, meanwhile func()) (*varaq.Client, *testbed.Proxy) {
	proxy, isFirst := testbed.NewProxy(t, address), true
	cut := func() {
		if isFirst {
			isFirst = false
			proxy.Cut()
			meanwhile()
		}
	}
	tap := func(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
		stream, err := open(ctx, desc, conn, method, options...)
		return tappedStream{stream, cut}, err
	}
	return connect(t, proxy.Address, varaq.Config{DialOptions: []grpc.DialOption{grpc.WithStreamInterceptor(tap)}}), proxy
}

func TestFollowingTheCursorYieldsEachResultOnce(t *testing.T) {
	client := direct(t)
	request := &pb.ListResultsRequest{After: latestCursor(t, client), PageSize: 2}
	var ended, listed []string
	for range 5 {
		ended = append(ended, endLobby(t, client))
	}
	for _, size := range []int{2, 2, 1, 0} {
		page := must(client.Results(t.Context(), request))(t)
		equal(t, len(page.GetResults()), size)
		for _, result := range page.GetResults() {
			listed = append(listed, result.GetGameId())
		}
		request.After = page.GetCursor()
	}
	slices.Sort(ended)
	slices.Sort(listed)
	equal(t, listed, ended)
	equal(t, len(must(client.Results(t.Context(), nil))(t).GetResults()) >= 5, true)
}

func TestAWaitForResultsOutlastsTheTimeoutAndEndsWithAResult(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	game := lobby(t, client)
	request := &pb.ListResultsRequest{After: latestCursor(t, client), Wait: durationpb.New(2500 * time.Millisecond)}
	hasty, began := connect(t, server.Address, varaq.Config{Timeout: 2 * time.Second, Patience: -1}), time.Now()
	equal(t, len(must(hasty.Results(ctx, request))(t).GetResults()), 0)
	equal(t, time.Since(began) > 2*time.Second, true)

	request.Wait = durationpb.New(varaq.LongestWait)
	time.AfterFunc(200*time.Millisecond, func() { game.Abandon(ctx) })
	results := must(client.Results(ctx, request))(t).GetResults()
	equal(t, len(results), 1)
	equal(t, results[0].GetGameId(), game.ID())
}

func TestEndingsThatFallInABreakAllArriveOnceWithTheirResults(t *testing.T) {
	backEnd, missed := direct(t), map[string]pb.Ending{}
	client, proxy := cutAtFirstCursor(t, server.Address, func() {
		missed[endLobby(t, backEnd)] = pb.Ending_ENDING_ABANDONED
		deleted := lobby(t, backEnd)
		equal(t, deleted.Delete(t.Context()), nil)
		missed[deleted.ID()] = pb.Ending_ENDING_DELETED
	})
	next, heard := pull(t, client.Turns(brief(t), t.Name())), map[string]pb.Ending{}
	for range 2 {
		turn := next()
		heard[turn.GetGameId()] = turn.GetResult().GetEnding()
	}
	equal(t, heard, missed)

	proxy.Cut()
	later := endLobby(t, backEnd)
	equal(t, next().GetResult().GetGameId(), later)
}

func TestTurnsStartAfterAPagesCursorOrATurns(t *testing.T) {
	client := direct(t)
	cursor := latestCursor(t, client)
	for range 2 {
		ended := endLobby(t, client)
		turn := pull(t, client.TurnsAfter(brief(t), t.Name(), cursor))()
		equal(t, turn.GetResult().GetGameId(), ended)
		cursor = turn.GetCursor()
	}
}

func TestACursorThatHasMissedAResultIsRefusedInAStreamToo(t *testing.T) {
	t.Parallel()
	forgetful := must(testbed.StartServer("--result-retention", "1s"))(t)
	t.Cleanup(func() { forgetful.Stop() })
	ctx, backEnd := brief(t), connect(t, forgetful.Address, varaq.Config{})
	stale := &pb.ListResultsRequest{After: latestCursor(t, backEnd)}
	client, _ := cutAtFirstCursor(t, forgetful.Address, func() {
		endLobby(t, backEnd)
		var err error
		for ; err == nil; err = errorOf(backEnd.Results(ctx, stale)) {
			time.Sleep(50 * time.Millisecond)
		}
		fails(t, err, varaq.ErrCursorExpired)
	})
	fails(t, errorOf(collect(client.Turns(ctx, ""))), varaq.ErrCursorExpired)
	fails(t, errorOf(collect(backEnd.TurnsAfter(ctx, "", stale.After))), varaq.ErrCursorExpired)
}
