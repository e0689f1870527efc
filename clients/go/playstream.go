package varaq

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	pb "varaq/varaqv1"
)

// With this many updates unread, a play stream hangs up until its reader takes one.
const mostUnread = 256

// ConnectOption adjusts a play stream.
type ConnectOption func(*pb.PlayOpen)

// AfterVersion starts with the events after a version: 0 for all.
func AfterVersion(version int32) ConnectOption {
	return func(open *pb.PlayOpen) { open.AfterVersion = &version }
}

// AfterMessage leaves out the chat messages up to a number. Without it, the last 100 come first.
func AfterMessage(number int32) ConnectOption {
	return func(open *pb.PlayOpen) { open.AfterMessage = number }
}

// StatesOnTurn asks for the state only at the start, when the seat is to act, and at the end.
func StatesOnTurn() ConnectOption {
	return func(open *pb.PlayOpen) { open.States = pb.States_STATES_ON_TURN }
}

// PlayStream carries a game's updates and a seat's moves and chat on one connection, and resumes
// when it breaks. Goroutines may share it.
type PlayStream struct {
	game      *Game
	life      context.Context
	close     context.CancelCauseFunc
	questions chan question
	updates   chan *pb.PlayResponse
	stalled   chan struct{} // can be received from while updates is full
	ended     chan struct{}
	failure   error // set before updates and ended are closed

	mutex      sync.Mutex
	state      *pb.State
	presence   []bool
	nextGameID string
}

// Connect opens a play stream, and waits for its first state. It lasts until it is closed, ctx
// ends, or the service ends it, five minutes after the game's end.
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

// Updates yields each message that has news, with no gap or repeat. It goes on after the game's
// end. Leaving the loop leaves the stream open, and another loop goes on from there.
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

// Presence is the latest word on whether each seat's own token has a stream open.
func (s *PlayStream) Presence() []bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.presence)
}

// NextGameID is the rematch's id, once one has been opened. [Game.Rematch] gets a token for it.
func (s *PlayStream) NextGameID() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.nextGameID
}

// Close ends the stream. A loop over its updates ends with no error, and requests fail with [ErrClosed].
func (s *PlayStream) Close() error {
	s.close(ErrClosed)
	<-s.ended
	return nil
}

func (s *PlayStream) isClosed() bool { return errors.Is(context.Cause(s.life), ErrClosed) }

func (s *PlayStream) remember(update *pb.PlayResponse) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if update.State.GetVersion() >= s.state.GetVersion() {
		s.state = update.State
	}
	if update.Presence != nil {
		s.presence = update.Presence.GetConnected()
	}
	s.nextGameID = cmp.Or(update.NextGameId, s.nextGameID)
}

// receive fills updates until the stream ends.
func (s *PlayStream) receive(open *pb.PlayOpen, onState func()) error {
	position := playPosition{streamPosition: streamPosition{afterVersion: open.AfterVersion}, afterMessage: open.AfterMessage}
	var call *playCall
	reopen := func(ctx context.Context) (_ grpc.ServerStreamingClient[pb.PlayResponse], err error) {
		resumed := proto.CloneOf(open)
		resumed.AfterVersion, resumed.AfterMessage = position.afterVersion, position.afterMessage
		call, err = openPlayCall(ctx, s.game, resumed, s.questions)
		return call, err
	}
	// fill returns the update for which there is no room, if it gets that far.
	fill := func() (*pb.PlayResponse, error) {
		for update, err := range follow(s.life, s.game.client, reopen, finite) {
			if err != nil {
				return nil, err
			}
			position.keepNews(update)
			s.remember(update)
			if update.State != nil {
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
