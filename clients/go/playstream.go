package varaq

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/google/uuid"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "varaq/varaqv1"
)

// With this many updates unread, a play stream hangs up until its reader takes one.
const mostUnread = 256

// errNoCall means that the stream is over or stalled, so a request needs a unary call.
var errNoCall = errors.New("varaq: the stream has no call")

// ConnectOption adjusts a play stream.
type ConnectOption func(*pb.PlayOpen)

// AfterVersion starts with the events after a version: 0 for all.
func AfterVersion(version int32) ConnectOption {
	return func(open *pb.PlayOpen) { open.AfterVersion = &version }
}

// StatesOnTurn asks for the state only at the start, when the seat is to act, and at the end.
func StatesOnTurn() ConnectOption {
	return func(open *pb.PlayOpen) { open.States = pb.States_STATES_ON_TURN }
}

// PlayStream carries a game's updates and a seat's moves on one connection, and resumes when it
// breaks. Goroutines may share it.
type PlayStream struct {
	game      *Game
	life      context.Context
	close     context.CancelCauseFunc
	questions chan question
	updates   chan *pb.PlayResponse
	stalled   chan struct{} // can be received from while updates is full
	ended     chan struct{}
	failure   error // set before updates and ended are closed

	mutex sync.Mutex
	state *pb.State
}

// Connect opens a play stream, and waits for its first state. It lasts until it is closed, ctx
// ends, or the service ends it after the game.
func (g *Game) Connect(ctx context.Context, options ...ConnectOption) (*PlayStream, error) {
	open := &pb.PlayOpen{GameId: g.id, Seat: g.seat, WithChoices: g.withChoices}
	for _, apply := range options {
		apply(open)
	}
	s := &PlayStream{
		game:      g,
		questions: make(chan question),
		updates:   make(chan *pb.PlayResponse, mostUnread),
		stalled:   make(chan struct{}),
		ended:     make(chan struct{}),
	}
	s.life, s.close = context.WithCancelCause(ctx)
	hasState := make(chan struct{})
	go func() {
		s.failure = s.receive(open, sync.OnceFunc(func() { close(hasState) }))
		close(s.ended)
		close(s.updates)
	}()
	select {
	case <-hasState:
	case <-s.stalled:
	case <-s.ended:
		if s.State() == nil {
			s.Close()
			return nil, cmp.Or(s.failure, error(fromStatus(errEndedEarly)))
		}
	}
	return s, nil
}

// Updates yields each message that has news, with no gap or repeat. Leaving the loop leaves the
// stream open, and another loop goes on from there.
func (s *PlayStream) Updates() iter.Seq2[*pb.PlayResponse, error] {
	return func(yield func(*pb.PlayResponse, error) bool) {
		for update := range s.updates {
			if s.isClosed() || !yield(update, nil) {
				return
			}
		}
		if s.failure != nil && !s.isClosed() {
			yield(nil, s.failure)
		}
	}
}

// State is the latest state received, which may be ahead of the updates that have been read.
func (s *PlayStream) State() *pb.State {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.state
}

// Move makes a move, exactly once. A refusal leaves the stream open. [Wait] has no effect here.
func (s *PlayStream) Move(ctx context.Context, move string, options ...MoveOption) (*pb.PlayAnswer, error) {
	request := s.game.moveRequest(move, options)
	request.RequestId, request.Wait = cmp.Or(request.RequestId, uuid.NewString()), nil
	answer, err := s.ask(ctx, &pb.PlayRequest{Request: &pb.PlayRequest_Move{Move: &pb.PlayMove{
		Move: move, RequestId: request.RequestId, ExpectedVersion: request.ExpectedVersion,
	}}})
	if !errors.Is(err, errNoCall) {
		return answer, err
	}
	reply, err := s.game.stub().SubmitMove(ctx, request)
	if err != nil {
		return nil, err
	}
	s.remember(reply.GetState())
	return &pb.PlayAnswer{RequestId: request.RequestId, Move: reply.GetMove(), Version: reply.GetVersion()}, nil
}

// Close ends the stream. A loop over its updates ends with no error, and moves fail with [ErrClosed].
func (s *PlayStream) Close() error {
	s.close(ErrClosed)
	<-s.ended
	return nil
}

func (s *PlayStream) isClosed() bool { return errors.Is(context.Cause(s.life), ErrClosed) }

func (s *PlayStream) remember(state *pb.State) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if state.GetVersion() >= s.state.GetVersion() {
		s.state = state
	}
}

// receive fills updates until the stream ends.
func (s *PlayStream) receive(open *pb.PlayOpen, onState func()) error {
	position := streamPosition{afterVersion: open.AfterVersion}
	var call *playCall
	reopen := func(ctx context.Context) (_ grpc.ServerStreamingClient[pb.PlayResponse], err error) {
		resumed := proto.CloneOf(open)
		resumed.AfterVersion = position.afterVersion
		call, err = openPlayCall(ctx, s.game, resumed, s.questions)
		return call, err
	}
	// fill returns the update for which there is no room, if it gets that far.
	fill := func() (*pb.PlayResponse, error) {
		for update, err := range follow(s.life, s.game.client, reopen, finite) {
			if err != nil {
				return nil, err
			}
			if !position.isNews(update) {
				update.State = nil
			}
			if update.State != nil {
				s.remember(update.State)
				onState()
			}
			if update.Answer != nil {
				call.settle(update.Answer)
			}
			if proto.Size(update) == 0 {
				continue
			}
			select {
			case s.updates <- update:
			default:
				return update, nil
			}
		}
		return nil, nil
	}
	for {
		overflow, err := fill()
		if overflow == nil {
			return err
		}
		if err := s.awaitRoomFor(overflow); err != nil {
			return err
		}
	}
}

func (s *PlayStream) awaitRoomFor(update *pb.PlayResponse) error {
	for {
		select {
		case s.updates <- update:
			return nil
		case s.stalled <- struct{}{}:
		case <-s.life.Done():
			return s.life.Err()
		case <-s.game.client.closed.Done():
			return ErrClosed
		}
	}
}

// ask gets the answer to a request of any kind, with the retries of a unary call.
func (s *PlayStream) ask(ctx context.Context, request *pb.PlayRequest) (*pb.PlayAnswer, error) {
	retries := retries{client: s.game.client}
	for {
		answer, err := s.attempt(ctx, request)
		if err != nil || answer.GetError() == nil {
			return answer, err
		}
		if err := retries.pauseAfter(ctx, fromStatus(status.ErrorProto(answer.GetError()))); err != nil {
			return nil, err
		}
	}
}

// attempt sends a request on one call after another until it is answered. Running out of time
// counts as an answer, with that error.
func (s *PlayStream) attempt(ctx context.Context, request *pb.PlayRequest) (*pb.PlayAnswer, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, s.game.client.config.Timeout)
	defer cancel()
	for ctx.Err() == nil {
		question := question{request, make(chan *pb.PlayAnswer, 1)}
		select {
		case s.questions <- question:
			select {
			case answer := <-question.answer:
				if answer != nil {
					return answer, nil
				}
			case <-ctx.Done():
			}
		case <-s.stalled:
			return nil, errNoCall
		case <-s.ended:
			if s.isClosed() {
				return nil, ErrClosed
			}
			return nil, cmp.Or(s.failure, errNoCall)
		case <-ctx.Done():
		}
	}
	return &pb.PlayAnswer{Error: status.FromContextError(ctx.Err()).Proto()}, nil
}
