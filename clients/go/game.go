package varaq

import (
	"context"
	"errors"
	"iter"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "varaq/varaqv1"
)

// LongestWait is the longest that the service holds a reply.
const LongestWait = 30 * time.Second

// Game is one game, as one credential sees it. It never changes, so goroutines may share it.
type Game struct {
	client      *Client
	id          string
	credential  string
	seat        *int32
	withChoices bool
}

// ID is the game's id.
func (g *Game) ID() string { return g.id }

// AsSeat is the game with a seat named: the one that an owner acts as, or that an invite asks for.
func (g *Game) AsSeat(seat int32) *Game {
	seated := *g
	seated.seat = &seat
	return &seated
}

// WithChoices is the game with each move given in parts, in a state's Choices.
func (g *Game) WithChoices() *Game {
	detailed := *g
	detailed.withChoices = true
	return &detailed
}

func (g *Game) stub() pb.GameServiceClient { return g.client.stub(g.credential) }

// State is the game now.
func (g *Game) State(ctx context.Context) (*pb.State, error) { return g.AwaitTurn(ctx, 0) }

// AwaitTurn is the game as soon as this seat is to act, or it ends, or the wait is over.
func (g *Game) AwaitTurn(ctx context.Context, wait time.Duration) (*pb.State, error) {
	reply, err := g.stub().GetState(ctx, &pb.GetStateRequest{
		GameId: g.id, Seat: g.seat, WithChoices: g.withChoices, Wait: optionalDuration(wait),
	})
	return reply.GetState(), err
}

// Presence says, for each seat, whether its own token has a stream open.
func (g *Game) Presence(ctx context.Context) ([]bool, error) {
	reply, err := g.stub().GetState(ctx, &pb.GetStateRequest{GameId: g.id, Seat: g.seat, WithPresence: true})
	return reply.GetPresence().GetConnected(), err
}

// MoveOption adjusts a move.
type MoveOption func(*pb.SubmitMoveRequest)

// ExpectVersion refuses the move if the seat's turn at that version has passed.
func ExpectVersion(version int32) MoveOption {
	return func(request *pb.SubmitMoveRequest) { request.ExpectedVersion = &version }
}

// Wait holds the reply for up to this long, until the seat is to act again or the game ends.
func Wait(wait time.Duration) MoveOption {
	return func(request *pb.SubmitMoveRequest) { request.Wait = optionalDuration(wait) }
}

// RequestID replaces the random id, so that another process can safely repeat the move.
func RequestID(id string) MoveOption {
	return func(request *pb.SubmitMoveRequest) { request.RequestId = id }
}

// Move makes a move, exactly once.
func (g *Game) Move(ctx context.Context, move string, options ...MoveOption) (*pb.SubmitMoveResponse, error) {
	return g.stub().SubmitMove(ctx, g.moveRequest(move, options))
}

func (g *Game) moveRequest(move string, options []MoveOption) *pb.SubmitMoveRequest {
	request := &pb.SubmitMoveRequest{GameId: g.id, Seat: g.seat, WithChoices: g.withChoices, Move: move}
	for _, apply := range options {
		apply(request)
	}
	return request
}

// Hint is the move that a bot would make in this seat.
func (g *Game) Hint(ctx context.Context) (string, error) {
	reply, err := g.stub().SuggestMove(ctx, &pb.SuggestMoveRequest{GameId: g.id, Seat: g.seat})
	return reply.GetMove(), err
}

// Events yields the history so far, after a version: 0 for all of it.
func (g *Game) Events(ctx context.Context, afterVersion int32) iter.Seq2[*pb.Event, error] {
	return pages("", func(token string) ([]*pb.Event, string, error) {
		page, err := g.stub().ListEvents(ctx, &pb.ListEventsRequest{
			GameId: g.id, Seat: g.seat, AfterVersion: &afterVersion, PageSize: 500, PageToken: token,
		})
		return page.GetEvents(), page.GetNextPageToken(), err
	})
}

// Stream follows the game from its present state to its end, with no gap or repeat.
func (g *Game) Stream(ctx context.Context) iter.Seq2[*pb.StreamEventsResponse, error] {
	return g.stream(ctx, nil)
}

// StreamAfter is like [Game.Stream], but starts with the events after a version: 0 for all.
func (g *Game) StreamAfter(ctx context.Context, version int32) iter.Seq2[*pb.StreamEventsResponse, error] {
	return g.stream(ctx, &version)
}

func (g *Game) stream(ctx context.Context, afterVersion *int32) iter.Seq2[*pb.StreamEventsResponse, error] {
	return func(yield func(*pb.StreamEventsResponse, error) bool) {
		position := streamPosition{afterVersion: afterVersion}
		open := func(ctx context.Context) (grpc.ServerStreamingClient[pb.StreamEventsResponse], error) {
			return g.stub().StreamEvents(ctx, &pb.StreamEventsRequest{
				GameId: g.id, Seat: g.seat, WithChoices: g.withChoices, AfterVersion: position.afterVersion,
			})
		}
		for update, err := range follow(ctx, g.client, open, finite) {
			if (err != nil || position.isNews(update)) && !yield(update, err) {
				return
			}
		}
	}
}

// Export is the whole record of a game that has ended.
func (g *Game) Export(ctx context.Context) (*pb.GameRecord, error) {
	reply, err := g.stub().ExportGame(ctx, &pb.ExportGameRequest{GameId: g.id})
	return reply.GetRecord(), err
}

// ExportPBN is a game of standard Bridge that has ended, as the text of a PBN file.
func (g *Game) ExportPBN(ctx context.Context) (string, error) {
	reply, err := g.stub().ExportGame(ctx, &pb.ExportGameRequest{GameId: g.id, WithPbn: true})
	return reply.GetPbn(), err
}

// IssueSeatToken replaces a seat's token.
func (g *Game) IssueSeatToken(ctx context.Context, seat int32) (string, error) {
	reply, err := g.stub().IssueToken(ctx, &pb.IssueTokenRequest{GameId: g.id, Seat: &seat})
	return reply.GetToken(), err
}

// IssueSpectatorToken replaces the spectators' token.
func (g *Game) IssueSpectatorToken(ctx context.Context) (string, error) {
	reply, err := g.stub().IssueToken(ctx, &pb.IssueTokenRequest{GameId: g.id})
	return reply.GetToken(), err
}

// Pause stops the game's moves, bots and clocks, but not its expiry.
func (g *Game) Pause(ctx context.Context) (*pb.State, error) {
	reply, err := g.stub().PauseGame(ctx, &pb.PauseGameRequest{GameId: g.id})
	return reply.GetState(), err
}

// Resume lets a paused game go on.
func (g *Game) Resume(ctx context.Context) (*pb.State, error) {
	reply, err := g.stub().ResumeGame(ctx, &pb.ResumeGameRequest{GameId: g.id})
	return reply.GetState(), err
}

// Abandon ends the game with no places or payouts.
func (g *Game) Abandon(ctx context.Context) (*pb.State, error) {
	reply, err := g.stub().AbandonGame(ctx, &pb.AbandonGameRequest{GameId: g.id})
	return reply.GetState(), err
}

// Delete removes the game. [ErrNotFound] means that it was gone before the call.
func (g *Game) Delete(ctx context.Context) error {
	if _, err := g.State(ctx); err != nil {
		return err
	}
	// From here on, ErrNotFound can only be the work of our own first attempt.
	_, err := g.stub().DeleteGame(ctx, &pb.DeleteGameRequest{GameId: g.id})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func optionalDuration(duration time.Duration) *durationpb.Duration {
	if duration == 0 {
		return nil
	}
	return durationpb.New(duration)
}
